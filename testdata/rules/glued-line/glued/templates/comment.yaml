apiVersion: v1
kind: ConfigMap
metadata:
  name: comment
data:
  a: b
  # Only for debugging.
  {{- if .Values.debug -}}
  level: debug
  {{- end }}
