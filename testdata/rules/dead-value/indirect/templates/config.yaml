apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  port: {{ .Values.flags.port | quote }}
  start: {{ include (print $.Template.BasePath "/_start.tpl") . | quote }}
  threads: {{ index .Values.sizes (.Values.size | default "small") | quote }}
