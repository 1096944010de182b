apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  app.yaml: |
    server:
      port: 80
     host: a
  twice.yml: |
    level: info
    level: debug
  app.json: '{"port": 80,}'
  quoted.json: '"{\"port\": 80}"'
