apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
  volumes: [{name: a}, {name: a}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
      ports: [{name: web, containerPort: 80}, {name: web, containerPort: 81}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-3}
spec:
  containers:
    - name: app
      image: app:1
  initContainers: [{name: app, image: "init:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-4}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts: [{name: a, mountPath: /a}, {name: b, mountPath: /a}]
  volumes: [{name: a}, {name: b}]
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-5}
spec: {size: 1, note: a, wall: true, boxes: [{name: a}, {name: a, count: 1}]}
