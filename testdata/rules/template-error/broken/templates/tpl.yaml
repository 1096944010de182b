apiVersion: v1
kind: ConfigMap
metadata:
  name: tpl
data: {a: {{ tpl .Values.banner . | quote }}}
