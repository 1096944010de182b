apiVersion: v1
kind: ConfigMap
metadata:
  name: mail
data:
  {{- if .Values.sender }}
  sender: {{ quote .Values.sender }}
  {{- end }}
  {{- if .Values.replyTo }}
  replyTo: {{ quote .Values.sender }}
  {{- end }}
  {{- if .Values.host }}
  login: {{ .Values.sender }}@{{ .Values.host }}
  {{- end }}
