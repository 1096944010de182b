apiVersion: v1
kind: ConfigMap
metadata:
  name: app
  {{- with .Values.labels }}
  labels:
    {{- if kindIs "string" . }}
    {{- . | nindent 4 }}
    {{- else }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
  {{- end }}
data:
  notes: {{ tpl .Values.notes . | quote }}
  {{- with .Values.script }}
  script: |
    {{- . | nindent 4 }}
  {{- end }}
