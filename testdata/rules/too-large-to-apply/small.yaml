apiVersion: v1
kind: ConfigMap
metadata: {name: short}
data: {a: b}
