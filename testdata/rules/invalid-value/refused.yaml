apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
  volumes: [{name: a, secret: {secretName: a, defaultMode: 644}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: case-2}
spec:
  replicas: -1
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Secret
metadata: {name: case-3}
data: {greeting: hello}
---
apiVersion: v1
kind: Pod
metadata: {name: case-4}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts: [{name: a, mountPath: /a, subPath: /a}]
  volumes: [{name: a}]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: case-5}
value: 2000000000
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-6}
spec: {size: 1, note: a, wall: true, code: ABC}
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-7}
spec: {size: 100, note: a, wall: true}
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-8}
spec: {size: 1, note: a}
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-9}
spec: {size: 1, note: a, wall: true, tags: []}
