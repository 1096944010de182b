apiVersion: example.com/v1
kind: Pool
metadata: {name: main, namespace: shop}
spec:
  least: 10
  drain-time: 59m
  disk: 20
  backends:
  - {name: web, port: 80}
  - {name: files, kind: Bucket}
