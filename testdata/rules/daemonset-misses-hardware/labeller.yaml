apiVersion: apps/v1
kind: DaemonSet
metadata: {name: labeller}
spec:
  selector: {matchLabels: {app: labeller}}
  template:
    metadata: {labels: {app: labeller}}
    spec:
      containers: [{name: main, image: registry.example/node-feature-discovery:v0.17.0, command: [nfd-worker]}]
