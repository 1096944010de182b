apiVersion: v1
kind: ConfigMap
metadata:
  name: map
data:
  {{- with .Values.extra }}
  a: {{ $.Release.Name }}
  {{- else }}
  a: {{ .Release.Name }}
  {{- end }}
  {{- with $ }}
  b: {{ .Release.Name }}
  {{- end }}
