apiVersion: v1
kind: ConfigMap
metadata:
  name: map
data:
{{ toYaml .Values.data | indent 2 }}
binaryData:
  {{ toYaml .Values.binary | indent 2 | trim }}
