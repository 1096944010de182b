apiVersion: v1
kind: ConfigMap
metadata:
  generateName: settings-
  {{- with .Values.name }}
  name: {{ . }}
  {{- end }}
