apiVersion: v1
kind: ConfigMap
metadata:
  name: map
data:
  {{ toYaml .Values.data | indent 2 }}
