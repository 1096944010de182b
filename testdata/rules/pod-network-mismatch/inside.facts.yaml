apiVersion: preflight/v1
kind: ClusterFacts
complete: [Node]
---
apiVersion: v1
kind: Node
metadata: {name: worker}
spec: {podCIDRs: [10.244.1.0/24, "fd00:1::/64"]}
