apiVersion: v1
kind: ConfigMap
metadata:
  name: no-end
{{ if .Values.a }}
