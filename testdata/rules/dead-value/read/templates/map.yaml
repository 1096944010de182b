apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  settings: {{ toJson .Values.settings | quote }}
  greeting: {{ tpl .Values.greeting . | quote }}
  flavour: {{ include (printf "%s" .Values.flavour) . | quote }}
  port: {{ tpl "{{ .Values.port }}" . | quote }}
