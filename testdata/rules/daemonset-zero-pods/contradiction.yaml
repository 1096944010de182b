apiVersion: apps/v1
kind: DaemonSet
metadata: {name: torn}
spec:
  selector: {matchLabels: {app: torn}}
  template:
    metadata: {labels: {app: torn}}
    spec:
      nodeSelector: {kubernetes.io/os: linux}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions: [{key: kubernetes.io/os, operator: NotIn, values: [linux]}]
      containers: [{name: main, image: registry.example/app:1}]
