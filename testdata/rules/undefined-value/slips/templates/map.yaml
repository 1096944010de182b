apiVersion: v1
kind: ConfigMap
metadata:
  name: map
data:
  a: {{ .Values.update.maxSurge | quote }}
  b: {{ .Values.loglevel | quote }}
