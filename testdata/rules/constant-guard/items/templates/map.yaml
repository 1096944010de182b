apiVersion: v1
kind: ConfigMap
metadata: {name: peers}
data:
  {{- with .Values.image }}
  tag: {{ .tag | toString | default "v1" | quote }}
  {{- end }}
  {{- range .Values.peers }}
  {{ .name }}.port: {{ .port | toString | default "80" | quote }}
  {{ .name }}.weight: {{ .weight | default 1 | toString | quote }}
  {{- end }}
