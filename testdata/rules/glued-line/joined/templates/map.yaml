apiVersion: v1
kind: ConfigMap
metadata:
  name: map
data:
  range: 1- 5
  sink: /dev/null
  hosts: {{ range .Values.hosts -}}
    {{ . }},
  {{- end }}
  flow: "{a: 1,
  {{- if .Values.hosts -}}
    b: 2
  {{- end -}}
  }"
