apiVersion: apps/v1
kind: Deployment
metadata: {name: hungry, namespace: team}
spec:
  replicas: 1
  selector: {matchLabels: {app: hungry}}
  template:
    metadata: {labels: {app: hungry}}
    spec:
      containers:
        - name: app
          image: app:1.0
          resources: {requests: {memory: 512Mi}}
