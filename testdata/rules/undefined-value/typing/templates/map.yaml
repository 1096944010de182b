apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  gzip: {{ quote .Values.compression }}
  headers: {{ toJson .Values.extraHeaders | quote }}
  {{- if .Values.compresion }}
  level: "6"
  {{- end }}
  {{- if .Values.extraHeader }}
  legacy: "true"
  {{- end }}
