apiVersion: v1
kind: ConfigMap
metadata: {name: case-1}
