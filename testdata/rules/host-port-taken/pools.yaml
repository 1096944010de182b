apiVersion: apps/v1
kind: DaemonSet
metadata: {name: one, namespace: kube-system}
spec:
  selector: {matchLabels: {app: one}}
  template:
    metadata: {labels: {app: one}}
    spec:
      nodeSelector: {pool: one}
      containers: [{name: main, image: registry.example/app:1, ports: [{containerPort: 80, hostPort: 80}]}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: two, namespace: kube-system}
spec:
  selector: {matchLabels: {app: two}}
  template:
    metadata: {labels: {app: two}}
    spec:
      nodeSelector: {pool: two}
      containers: [{name: main, image: registry.example/app:1, ports: [{containerPort: 80, hostPort: 80}]}]
