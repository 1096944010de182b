apiVersion: v1
kind: ConfigMap
metadata:
  name: map
data:
  {{- with .Values.extra }}
  a: {{ .Release.Name }}
  {{- end }}
