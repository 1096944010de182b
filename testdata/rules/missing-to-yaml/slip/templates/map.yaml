apiVersion: v1
kind: ConfigMap
metadata:
  name: app
  {{- with .Values.labels }}
  labels:
    {{- . | nindent 4 }}
  {{- end }}
data:
  {{- if .Values.hosts }}
  hosts: {{ tpl .Values.hosts . | quote }}
  {{- end }}
