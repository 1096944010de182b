apiVersion: v1
kind: ConfigMap
metadata:
  name: wrong-dot
data:
  {{- range .Values.hosts }}
  {{ . }}: {{ .Release.Namespace }}
  {{- end }}
