apiVersion: apps/v1
kind: Deployment
metadata: {name: many, namespace: team}
spec:
  replicas: 4
  selector: {matchLabels: {app: many}}
  template:
    metadata: {labels: {app: many}}
    spec:
      containers:
        - name: app
          image: app:1.0
          resources: {requests: {cpu: 1}}
