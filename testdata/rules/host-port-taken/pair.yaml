apiVersion: apps/v1
kind: DaemonSet
metadata: {name: one, namespace: monitoring}
spec:
  selector: {matchLabels: {app: one}}
  template:
    metadata: {labels: {app: one}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: registry.example/app:1, ports: [{containerPort: 9100}]}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: two, namespace: monitoring}
spec:
  selector: {matchLabels: {app: two}}
  template:
    metadata: {labels: {app: two}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: registry.example/app:1, ports: [{containerPort: 9100}]}]
