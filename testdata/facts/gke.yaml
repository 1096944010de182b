apiVersion: preflight/v1
kind: ClusterFacts
complete: [ResourceQuota]
---
apiVersion: v1
kind: Node
metadata:
  name: pool-a
  labels: {kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  allocatable: {cpu: 4, memory: 8Gi}
  nodeInfo: {kubeletVersion: v1.33.1-gke.1000, containerRuntimeVersion: "containerd://2.0.5", osImage: Debian GNU/Linux 13}
---
apiVersion: v1
kind: Namespace
metadata: {name: gpu}
