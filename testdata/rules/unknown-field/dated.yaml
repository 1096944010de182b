apiVersion: v1
kind: Pod
metadata: {name: x}
spec:
  containers:
    - name: app
      image: app:1
  hostUsers: false
---
apiVersion: v1
kind: Service
metadata: {name: x}
spec: {ports: [{port: 80}], topologyKeys: ["*"]}
