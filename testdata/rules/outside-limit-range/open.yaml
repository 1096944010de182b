apiVersion: apps/v1
kind: Deployment
metadata: {name: open, namespace: team}
spec:
  replicas: 1
  selector: {matchLabels: {app: open}}
  template:
    metadata: {labels: {app: open}}
    spec:
      containers:
        - name: app
          image: app:1.0
          resources: {}
