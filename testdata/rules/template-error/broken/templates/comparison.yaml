apiVersion: v1
kind: ConfigMap
metadata:
  name: comparison
data: {a: {{ eq .Values.width 4 | quote }}}
