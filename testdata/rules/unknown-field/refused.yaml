apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      imagePullpolicy: Always
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
      volumeMount: []
---
apiVersion: v1
kind: Pod
metadata: {name: case-3}
spec:
  containers:
    - name: app
      image: app:1
      livenessProbe: {enabled: true, tcpSocket: {port: 80}}
---
apiVersion: v1
kind: Pod
metadata: {name: case-4}
spec:
  containers:
    - name: app
      image: app:1
      flavour: mild
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: case-5}
roleRef: {kind: Role, name: a, namespace: b}
subjects: [{kind: User, name: u}]
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-6}
spec: {size: 1, note: a, wall: true, wieght: 1}
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-7}
spec: {size: 1, note: a, wall: true, empty: {a: b}}
