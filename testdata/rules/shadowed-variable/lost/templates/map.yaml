{{- $scheme := "http" }}
{{- if .Values.tls }}
{{- $scheme := "https" }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  scheme: {{ $scheme }}
