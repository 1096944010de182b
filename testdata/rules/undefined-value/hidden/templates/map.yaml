{{- define "defaults" }}{{ $_ := set .Values "Port" "80" }}{{ end }}
{{- include "defaults" . }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Values.title | default "app" }}
data:
  port: {{ .Values.Port | quote }}
  cache: {{ .Values.cache.enabled | quote }}
  part: {{ (index .Values (lower "WEB")).limit | quote }}
  {{- if .Values.limit }}
  limit: {{ .Values.limit | quote }}
  {{- end }}
  {{- if .Values.region }}
  region: {{ .Values.region | quote }}
  {{- end }}
