apiVersion: v1
kind: Service
metadata: {name: dns, namespace: default}
spec:
  clusterIP: 10.43.0.10
  ports: [{port: 53}]
