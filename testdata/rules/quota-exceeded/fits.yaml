apiVersion: apps/v1
kind: Deployment
metadata: {name: fits, namespace: team}
spec:
  replicas: 3
  selector: {matchLabels: {app: fits}}
  template:
    metadata: {labels: {app: fits}}
    spec:
      containers:
        - name: app
          image: app:1.0
          resources: {limits: {cpu: 1}}
