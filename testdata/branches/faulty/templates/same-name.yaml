{{- if .Values.auditor.create }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: script
{{- end }}
