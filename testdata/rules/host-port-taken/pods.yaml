apiVersion: v1
kind: Pod
metadata: {name: one}
spec:
  containers: [{name: main, image: registry.example/app:1, ports: [{containerPort: 80, hostPort: 80}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: two}
spec:
  containers: [{name: main, image: registry.example/app:1, ports: [{containerPort: 80, hostPort: 80}]}]
