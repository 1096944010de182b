apiVersion: v1
kind: ConfigMap
metadata:
  name: agent
  annotations:
    helm.sh/hook: {{ .Values.hook }}
