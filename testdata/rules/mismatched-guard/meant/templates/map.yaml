apiVersion: v1
kind: ConfigMap
metadata:
  name: map
  {{- if .Values.agent.labels }}
  labels: {{ toJson .Values.server.labels }}
  {{- end }}
{{- if .Values.agent.settings }}
data: {{ merge .Values.agent.settings .Values.server.settings | toJson }}
{{- end }}
