apiVersion: apps/v1
kind: DaemonSet
metadata: {name: labeller}
spec:
  selector: {matchLabels: {app: labeller}}
  template:
    metadata: {labels: {app: labeller}}
    spec:
      containers:
      - name: main
        image: registry.example/node-feature-discovery:v0.17.0
        command: [nfd-worker]
        volumeMounts:
        - {name: sys, mountPath: /host-sys}
        - {name: os-release, mountPath: /host-etc/os-release}
      volumes:
      - {name: sys, hostPath: {path: /sys}}
      - {name: os-release, hostPath: {path: /etc/os-release}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: nodefeatures.nfd.k8s-sigs.io}
spec:
  group: nfd.k8s-sigs.io
  scope: Cluster
  names: {kind: NodeFeature, plural: nodefeatures}
  versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
