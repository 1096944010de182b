apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  {{- if .Values.storage.enabled }}
  mode: disk
  {{- end }}
  {{- if .Values.storage }}
  path: {{ .Values.storage.path | quote }}
  {{- end }}
  {{- if .Values.debug }}
  level: debug
  {{- end }}
  tags: {{ toJson .Values.own | default .Values.common | quote }}
