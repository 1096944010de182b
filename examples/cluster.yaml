# What `preflight facts` would save for a small cluster of virtual machines, cut short.
apiVersion: preflight/v1
kind: ClusterFacts
version: v1.33.2
complete: [Node, CustomResourceDefinition]
---
apiVersion: v1
kind: Node
metadata:
  name: control
  labels:
    kubernetes.io/hostname: control
    kubernetes.io/os: linux
    kubernetes.io/arch: amd64
    node-role.kubernetes.io/control-plane: ""
spec:
  taints:
    - {key: node-role.kubernetes.io/control-plane, effect: NoSchedule}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels:
    kubernetes.io/hostname: gpu-1
    kubernetes.io/os: linux
    kubernetes.io/arch: amd64
---
apiVersion: preflight/v1
kind: HostFacts
node: gpu-1
virtualization: kvm
paths:
  /var/lib/kubelet/device-plugins: directory
