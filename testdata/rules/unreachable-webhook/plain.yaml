apiVersion: apps/v1
kind: Deployment
metadata: {name: plain, namespace: team}
spec:
  replicas: 1
  selector: {matchLabels: {app: plain}}
  template:
    metadata: {labels: {app: plain}}
    spec:
      containers:
        - name: app
          image: app:1.0
          resources: {}
