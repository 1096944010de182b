apiVersion: v1
kind: ConfigMap
metadata:
  name: agent
data:
  replicas: {{ .Values.replicaCount | quote }}
  tag: {{ .Values.image.tag | quote }}
  banner: {{ tpl .Values.banner . | quote }}
  extra: {{ toJson .Values.extra | quote }}
  {{- if .Values.debug.enabled }}
  level: {{ .Values.debug.level | quote }}
  {{- end }}
