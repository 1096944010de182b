apiVersion: example.com/v1
kind: Pool
metadata: {name: main, namespace: shop}
spec:
  least: 11
  drain-time: 90m
  disk: 10
  backends:
  - {name: web, port: 80}
  - name: api
