apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      ports: [{containerPort: 53, hostPort: 53}, {containerPort: 53, hostPort: 53, protocol: UDP}]
---
apiVersion: v1
kind: Service
metadata: {name: case-2}
spec: {ports: [{name: prometheus-metrics, port: 80, targetPort: 0}]}
