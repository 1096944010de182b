apiVersion: apps/v1
kind: DaemonSet
metadata: {name: pinned}
spec:
  selector: {matchLabels: {app: pinned}}
  template:
    metadata: {labels: {app: pinned}}
    spec:
      nodeName: gone
      containers: [{name: main, image: registry.example/app:1}]
