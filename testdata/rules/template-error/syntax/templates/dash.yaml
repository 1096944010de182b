apiVersion: v1
kind: ConfigMap
metadata:
  name: dash
data: {{ .Values.my-key }}
