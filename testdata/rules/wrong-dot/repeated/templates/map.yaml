apiVersion: v1
kind: ConfigMap
metadata:
  name: map
data:
  {{- with .Values.cpu }}
  cpu: {{ .cpu | quote }}
  {{- end }}
  {{- with .Values.image }}
  image: {{ .image | quote }}
  {{- end }}
