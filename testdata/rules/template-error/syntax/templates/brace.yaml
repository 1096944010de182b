apiVersion: v1
kind: ConfigMap
metadata:
  name: brace
data: {{ .Values.a }
