apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      env: [{name: A, value: on}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
      ports: [{containerPort: "80"}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-3}
spec:
  containers:
    - name: app
      image: app:1
      env: {name: A}
---
apiVersion: v1
kind: Pod
metadata: {name: case-4}
spec:
  containers:
    - name: app
      image: app:1
  nodeSelector: [disk]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: case-5}
data: {config: {"a": 1}, version: 1.10}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: case-6}
spec:
  replicas: 1.5
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-7}
spec: {size: many, note: a, wall: true}
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-8}
spec: {size: 1, note: a, wall: true, tags: [null]}
