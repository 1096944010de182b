apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  finalizers: [example.com/tidy, orphan]
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: a
  finalizers: [tidy.example.com]
handler: a
