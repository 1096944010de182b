apiVersion: v1
kind: Node
metadata:
  name: one
  labels: {kubernetes.io/os: linux, kubernetes.io/arch: amd64, kubernetes.io/hostname: one}
status:
  allocatable: {cpu: 4, memory: 8Gi}
  nodeInfo: {kubeletVersion: v1.33.1, containerRuntimeVersion: "containerd://2.0.5", osImage: Debian GNU/Linux 13}
