apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Values.name }}
data:
  mode: {{ include "library.run" (list . "shop.mode") | quote }}
