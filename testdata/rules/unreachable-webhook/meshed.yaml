apiVersion: apps/v1
kind: Deployment
metadata: {name: meshed, namespace: team}
spec:
  replicas: 1
  selector: {matchLabels: {app: meshed}}
  template:
    metadata: {labels: {app: meshed}}
    spec:
      containers:
        - name: app
          image: app:1.0
          resources: {}
