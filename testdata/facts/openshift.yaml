apiVersion: preflight/v1
kind: ClusterFacts
complete: [CustomResourceDefinition]
---
apiVersion: v1
kind: Node
metadata:
  name: worker
  labels: {kubernetes.io/os: linux, kubernetes.io/arch: amd64, node.openshift.io/os_id: rhcos}
status:
  allocatable: {cpu: 4, memory: 8Gi}
  nodeInfo: {kubeletVersion: v1.33.1, containerRuntimeVersion: "cri-o://1.33.0", osImage: Debian GNU/Linux 13}
