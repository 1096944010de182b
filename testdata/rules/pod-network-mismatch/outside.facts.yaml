apiVersion: preflight/v1
kind: ClusterFacts
complete: [Node]
---
apiVersion: v1
kind: Node
metadata: {name: worker}
spec: {podCIDR: 10.42.1.0/24}
