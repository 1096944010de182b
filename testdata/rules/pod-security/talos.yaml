apiVersion: v1
kind: Node
metadata: {name: one}
status: {nodeInfo: {osImage: Talos (v1.8.0), kubeletVersion: v1.31.1}}
---
apiVersion: v1
kind: Namespace
metadata:
  name: plain
  labels: {}
