apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  {{- if .Values.expiry }}
  expiry: {{ .Values.expiry | quote }}
  {{- end }}
