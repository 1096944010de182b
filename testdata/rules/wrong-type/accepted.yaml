apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      env: [{name: A, value: "on"}, {name: B, value: null}]
      ports:
      resources: {limits: {cpu: 1}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: case-2}
spec:
  replicas: 1e1
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-3}
spec: {size: 1, note: a, wall: true, code: null, port: 80}
