apiVersion: preflight/v1
kind: ClusterFacts
complete: [ServiceCIDR]
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: {name: kubernetes}
spec: {cidrs: [10.43.0.0/16]}
