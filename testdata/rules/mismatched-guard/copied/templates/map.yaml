apiVersion: v1
kind: ConfigMap
metadata:
  name: map
{{- if .Values.agent.settings }}
data: {{ toJson .Values.server.settings }}
{{- end }}
