apiVersion: preflight/v1
kind: ClusterFacts
version: v1.31.3
complete: [Node]
completeIn: {shop: [Secret]}
forbidden: [{kind: Namespace, namespace: "", permission: list namespaces}]
apis:
  v1: {configmaps: ConfigMap}
  apps/v1: {daemonsets: DaemonSet}
  apiextensions.k8s.io/v1: {customresourcedefinitions: CustomResourceDefinition}
  metrics.k8s.io/v1beta1: null
nodePools:
  - name: gpu
    labels: {acme.example/card: "true"}
    taints: [{key: acme.example/card, value: "true", effect: NoSchedule}]
    allocatable: {acme.example/card: 8}
---
apiVersion: preflight/v1
kind: ClusterSchemas
schemas:
  com.example.Gadget: {type: object}
---
apiVersion: v1
kind: Node
metadata: {name: worker, labels: {kubernetes.io/os: linux}}
---
apiVersion: preflight/v1
kind: HostFacts
node: worker
virtualization: kvm
architecture: amd64
os: Example Linux 1
containerRuntime: containerd
kubeletRoot: /var/lib/kubelet
dmi: {sys_vendor: QEMU}
pciDevices: [{class: "0302", vendor: "abcd", device: "0001"}]
readOnly: [/usr]
paths:
  /etc/acme: directory
  /etc/localtime: file
  /run/acme.sock: socket
  /dev/acme0: char-device
  /dev/vda: block-device
  /opt/other: absent
  /srv: unknown
