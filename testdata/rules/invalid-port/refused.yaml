apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      ports: [{containerPort: 70000}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
      ports: [{name: prometheus-metrics, containerPort: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: case-3}
spec: {ports: [{port: 80, targetPort: "8080"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: case-4}
spec:
  containers:
    - name: app
      image: app:1
      ports: [{containerPort: 80, hostPort: 81}]
  hostNetwork: true
---
apiVersion: v1
kind: Pod
metadata: {name: case-5}
spec:
  containers:
    - name: app
      image: app:1
      ports: [{containerPort: 80, hostPort: 80}, {containerPort: 81, hostPort: 80}]
