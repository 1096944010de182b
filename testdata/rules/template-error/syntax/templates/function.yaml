apiVersion: v1
kind: ConfigMap
metadata:
  name: function
data: {{ toYml .Values.a }}
