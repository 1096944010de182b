apiVersion: v1
kind: ConfigMap
metadata:
  name: store
data:
  size: {{ .Values.size | quote }}
  zone: {{ .Values.global.zone | quote }}
