---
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
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin}
spec:
  selector: {matchLabels: {app: plugin}}
  template:
    metadata: {labels: {app: plugin}}
    spec:
      tolerations: [{key: nvidia.com/gpu, operator: Exists}]
      nodeSelector: {feature.node.kubernetes.io/pci-10de.present: "true"}
      containers: [{name: main, image: registry.example/app:1}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: nfd-worker}
spec:
  selector: {matchLabels: {app: nfd-worker}}
  template:
    metadata: {labels: {app: nfd-worker}}
    spec:
      containers: [{name: worker, image: registry.k8s.io/nfd/node-feature-discovery:v0.17.0, command: [nfd-worker]}]
      volumes: [{name: conf, configMap: {name: nfd}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: nfd-master}
spec:
  selector: {matchLabels: {app: nfd-master}}
  template:
    metadata: {labels: {app: nfd-master}}
    spec:
      tolerations: [{key: nvidia.com/gpu, operator: Exists}]
      containers: [{name: master, image: registry.k8s.io/nfd/node-feature-discovery:v0.17.0, command: [nfd-master]}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: nfd}
data:
  nfd-worker.conf: |
    sources: {pci: {deviceLabelFields: [vendor]}}
---
apiVersion: preflight/v1
kind: HostFacts
node: worker
pciDevices: [{class: "0302", vendor: 10de, device: 20b0}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin}
spec:
  selector: {matchLabels: {app: plugin}}
  template:
    metadata: {labels: {app: plugin}}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions: [{key: feature.node.kubernetes.io/pci-10de.present, operator: In, values: ["true"]}]
            - matchExpressions: [{key: nvidia.com/gpu.present, operator: In, values: ["true"]}]
      containers: [{name: main, image: registry.example/app:1}]
