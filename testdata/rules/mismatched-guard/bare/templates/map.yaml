apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  {{- if .Values.finalizers }}
  finalizers:
  {{- end }}
  {{- if .Values.labels }}
  labels:
  {{- end }}
  {{- range $key, $value := .Values.labels }}
    {{ $key }}: {{ quote $value }}
  {{- end }}
