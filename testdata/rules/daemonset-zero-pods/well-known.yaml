apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin}
spec:
  selector: {matchLabels: {app: plugin}}
  template:
    metadata: {labels: {app: plugin}}
    spec:
      nodeSelector: {kubernetes.io/os: "linux"}
      containers: [{name: main, image: registry.example/app:1}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: wrong-arch}
spec:
  selector: {matchLabels: {app: wrong-arch}}
  template:
    metadata: {labels: {app: wrong-arch}}
    spec:
      nodeSelector: {kubernetes.io/arch: "x86_64"}
      containers: [{name: main, image: registry.example/app:1}]
