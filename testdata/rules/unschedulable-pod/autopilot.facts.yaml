apiVersion: v1
kind: Node
metadata:
  name: gk3-shop-pool-1
  labels: {kubernetes.io/hostname: gk3-shop-pool-1}
status:
  allocatable: {cpu: 4}
  nodeInfo: {kubeletVersion: v1.33.1-gke.1000}
