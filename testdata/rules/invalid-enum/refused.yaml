apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      imagePullPolicy: always
---
apiVersion: v1
kind: Service
metadata: {name: case-2}
spec: {type: Loadbalancer, ports: [{port: 80}]}
---
apiVersion: v1
kind: Pod
metadata: {name: case-3}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts: [{name: a, mountPath: /a, mountPropagation: ""}]
  volumes: [{name: a}]
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-4}
spec: {size: 1, note: a, wall: true, colour: blue}
