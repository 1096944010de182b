apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  finalizers: [tidy.example.com, "example.com/tidy up"]
