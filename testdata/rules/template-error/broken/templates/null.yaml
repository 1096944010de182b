apiVersion: v1
kind: ConfigMap
metadata:
  name: null
data: {tag: {{ .Values.empty.tag }}}
