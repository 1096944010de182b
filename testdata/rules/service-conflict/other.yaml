apiVersion: v1
kind: Service
metadata: {name: proxy, namespace: edge}
spec:
  type: NodePort
  ports: [{port: 80, nodePort: 30080}]
