apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: app
---
apiVersion: v1
kind: Service
metadata: {name: metrics}
spec:
  selector: {app: nightly}
  ports: [{name: http, port: 80}]
