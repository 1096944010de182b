apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin}
spec:
  selector: {matchLabels: {app: plugin}}
  template:
    metadata: {labels: {app: plugin}}
    spec:
      nodeSelector: {feature.node.kubernetes.io/pci-15b3.present: "true"}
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
      containers:
      - name: worker
        image: registry.k8s.io/nfd/node-feature-discovery:v0.17.0
        command: [nfd-worker]
        volumeMounts:
        - {name: sys, mountPath: /host-sys}
        - {name: os-release, mountPath: /host-etc/os-release}
      volumes:
      - {name: sys, hostPath: {path: /sys}}
      - {name: os-release, hostPath: {path: /etc/os-release}}
      - {name: conf, configMap: {name: nfd}}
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
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: nodefeatures.nfd.k8s-sigs.io}
spec:
  group: nfd.k8s-sigs.io
  scope: Cluster
  names: {kind: NodeFeature, plural: nodefeatures}
  versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: nodefeaturerules.nfd.k8s-sigs.io}
spec:
  group: nfd.k8s-sigs.io
  scope: Cluster
  names: {kind: NodeFeatureRule, plural: nodefeaturerules}
  versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
