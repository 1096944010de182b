apiVersion: v1
kind: Service
metadata: {name: web, namespace: team}
spec:
  type: LoadBalancer
  ports: [{port: 80}]
