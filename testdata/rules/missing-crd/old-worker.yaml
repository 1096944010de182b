apiVersion: apps/v1
kind: DaemonSet
metadata: {name: worker}
spec:
  selector: {matchLabels: {app: worker}}
  template:
    metadata: {labels: {app: worker}}
    spec:
      containers:
      - name: main
        image: registry.k8s.io/nfd/node-feature-discovery:v0.13.0
        command: [nfd-worker]
