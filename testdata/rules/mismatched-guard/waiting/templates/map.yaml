apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  {{- if .Values.labels }}
  labels: {{ toJson .Values.labels }}
  annotations: {{ toJson .Values.annotations }}
  {{- end }}
{{- if .Values.labels }}
data: {{ toJson .Values.settings }}
{{- end }}
