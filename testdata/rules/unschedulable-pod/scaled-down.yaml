apiVersion: apps/v1
kind: Deployment
metadata: {name: plugin}
spec:
  selector: {matchLabels: {app: plugin}}
  template:
    metadata: {labels: {app: plugin}}
    spec:
      nodeSelector: {disk: "ssd"}
      containers: [{name: main, image: registry.example/app:1}]
  replicas: 0
