apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
  volumes: [{name: a, secret: {secretName: ""}}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-3}
spec:
  containers:
    - name: app
      image: app:1
      readinessProbe: {periodSeconds: 5}
---
apiVersion: v1
kind: ConfigMap
metadata: {labels: {app: a}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: case-5}
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-6}
spec: {size: null, note: a, wall: true}
