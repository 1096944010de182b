apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin}
spec:
  selector: {matchLabels: {app: plugin}}
  template:
    metadata: {labels: {app: plugin}}
    spec:
      nodeSelector: {beta.kubernetes.io/os: "linux"}
      containers: [{name: main, image: registry.example/app:1}]
