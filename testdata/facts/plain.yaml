apiVersion: preflight/v1
kind: ClusterFacts
version: v1.33.1
complete: [Node, CustomResourceDefinition]
---
apiVersion: v1
kind: Node
metadata:
  name: control
  labels: {kubernetes.io/os: linux, kubernetes.io/arch: amd64, node-role.kubernetes.io/control-plane: ""}
spec: {taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]}
status:
  allocatable: {cpu: 4, memory: 8Gi}
  nodeInfo: {kubeletVersion: v1.33.1, containerRuntimeVersion: "containerd://2.0.5", osImage: Debian GNU/Linux 13}
---
apiVersion: v1
kind: Node
metadata:
  name: worker
  labels: {kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  allocatable: {cpu: 4, memory: 8Gi}
  nodeInfo: {kubeletVersion: v1.33.1, containerRuntimeVersion: "containerd://2.0.5", osImage: Debian GNU/Linux 13}
