apiVersion: apps/v1
kind: Deployment
metadata: {name: case-1}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a, tier: b}}
    spec:
      containers: [{name: app, image: "app:1"}]
