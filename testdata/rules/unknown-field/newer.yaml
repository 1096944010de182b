apiVersion: v1
kind: ConfigMap
metadata: {name: x}
sealed: {until: noon}
frozen: true
---
apiVersion: apps/v1
kind: Fleet
metadata: {name: x}
size: 1
ships: 2
