apiVersion: v1
kind: ConfigMap
metadata:
  name: map
data:
  note: {{ .Values.note | quote }}
  go: "map[]  %!s(<nil>)"
