apiVersion: v1
kind: ConfigMap
metadata:
  name: unset-argument
data: {a: {{ .Values.token | b64enc }}}
