apiVersion: v1
kind: ConfigMap
metadata:
  name: nil-pointer
data: {tag: {{ .Values.app.tag }}}
