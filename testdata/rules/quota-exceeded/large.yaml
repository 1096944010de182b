apiVersion: apps/v1
kind: Deployment
metadata: {name: large, namespace: team}
spec:
  replicas: 1
  selector: {matchLabels: {app: large}}
  template:
    metadata: {labels: {app: large}}
    spec:
      containers:
        - name: app
          image: app:1.0
          resources: {requests: {cpu: 5}}
