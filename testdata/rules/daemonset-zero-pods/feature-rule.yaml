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
apiVersion: nfd.k8s-sigs.io/v1alpha1
kind: NodeFeatureRule
metadata: {name: nics}
spec:
  rules: [{name: nics, labels: {pci-15b3.present: "true"}}]
