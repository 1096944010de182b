apiVersion: example.com/v1
kind: Pool
metadata: {name: main, namespace: shop}
spec:
  disk: 20
  backends:
  - {name: web, port: 80}
  - name: api
