apiVersion: apps/v1
kind: Deployment
metadata: {name: injector, namespace: mesh}
spec:
  replicas: 1
  selector: {matchLabels: {app: injector}}
  template:
    metadata: {labels: {app: injector}}
    spec:
      containers:
        - name: app
          image: app:1.0
          resources: {}
status: {readyReplicas: 1}
