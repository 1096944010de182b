apiVersion: v1
kind: Deployment
metadata: {name: case-1}
---
apiVersion: apps/v2
kind: Deployment
metadata: {name: case-2}
---
apiVersion: app/v1
kind: Deployment
metadata: {name: case-3}
---
apiVersion: v1
kind: Configmap
metadata: {name: case-4}
