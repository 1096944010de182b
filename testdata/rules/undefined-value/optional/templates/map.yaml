apiVersion: v1
kind: ConfigMap
metadata:
  name: map
  annotations: {{- toYaml .Values.annotations | nindent 4 }}
data:
  a: {{ .Values.update.maxSurge | default .Values.update.rolling.maxSurge | quote }}
  b: {{ .Values.region | quote }}
  c: {{ .Values.zone | quote }}
