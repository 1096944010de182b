apiVersion: apps/v1
kind: DaemonSet
metadata: {name: train}
spec:
  selector: {matchLabels: {app: train}}
  template:
    metadata: {labels: {app: train}}
    spec:
      containers: [{name: main, image: registry.example/app:1, resources: {limits: {cpu: 8}}}]
