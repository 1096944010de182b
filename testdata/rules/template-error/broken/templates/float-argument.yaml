apiVersion: v1
kind: ConfigMap
metadata:
  name: float-argument
data: {a: {{ indent .Values.width "a" }}}
