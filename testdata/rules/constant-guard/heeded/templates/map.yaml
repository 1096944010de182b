apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  {{- if .Values.storage }}
  {{- if .Values.storage.enabled }}
  path: {{ .Values.storage.path | quote }}
  {{- end }}
  {{- end }}
  {{- if .Values.debug }}
  level: debug
  {{- end }}
  tags: {{ .Values.own | default .Values.common | toJson | quote }}
