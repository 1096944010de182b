apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  mode: fast
  {{- if .Values.debug }}
  level: debug
  {{- end }}
