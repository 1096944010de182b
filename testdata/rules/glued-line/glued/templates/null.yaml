apiVersion: v1
kind: ConfigMap
metadata:
  name: "null"
data:
  path: /data
  {{- toYaml .Values.more | indent 2 }}
