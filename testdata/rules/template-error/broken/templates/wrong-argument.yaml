apiVersion: v1
kind: ConfigMap
metadata:
  name: wrong-argument
data:
  {{- range .Values.hosts }}
  {{ . }}: {{ include "demo.name" . }}
  {{- end }}
