apiVersion: v1
kind: Template
metadata: {name: a}
---
apiVersion: v1
kind: Config
clusters: []
