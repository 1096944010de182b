apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      imagePullPolicy: ""
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-2}
spec: {size: 1, note: a, wall: true, colour: green}
