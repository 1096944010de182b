apiVersion: v1
kind: ConfigMap
metadata:
  name: worker
data:
  name: {{ .Values.worker.name | quote }}
  mode: {{ .Values.worker.mode | quote }}
  level: {{ .Values.cleaner.level | quote }}
