apiVersion: v1
kind: Node
metadata:
  name: cpu
  labels: {kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  allocatable: {cpu: 4, memory: 8Gi}
  nodeInfo: {kubeletVersion: v1.33.1, containerRuntimeVersion: "containerd://2.0.5", osImage: Debian GNU/Linux 13}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu
  labels: {kubernetes.io/os: linux, kubernetes.io/arch: amd64}
spec: {taints: [{key: nvidia.com/gpu, value: "yes", effect: NoSchedule}]}
status:
  allocatable: {cpu: 4, memory: 8Gi, nvidia.com/gpu: 2}
  nodeInfo: {kubeletVersion: v1.33.1, containerRuntimeVersion: "containerd://2.0.5", osImage: Debian GNU/Linux 13}
