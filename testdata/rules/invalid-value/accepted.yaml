apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
  volumes: [{name: a, secret: {secretName: a, defaultMode: 0644}}]
---
apiVersion: v1
kind: Secret
metadata: {name: case-2}
data:
  greeting: |
    aGVs
    bG8=
  empty: ""
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-3}
spec: {size: 99, note: ééééééé, wall: true}
