apiVersion: v1
kind: Service
metadata: {name: x}
spec: {type: NodePort, ports: [{port: 80, nodePort: 8080}]}
