apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  note: step: two
