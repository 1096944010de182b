apiVersion: preflight/v1
kind: ClusterFacts
complete: [Node]
---
apiVersion: v1
kind: Node
metadata: {name: worker, resourceVersion: "7"}
spec: {}
