apiVersion: v1
kind: ConfigMap
metadata:
  name: no-field
data: {tag: {{ .Values.image.tag }}}
