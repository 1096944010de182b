apiVersion: v1
kind: ConfigMap
metadata:
  name: sums
data:
  sum: {{ include (print $.Template.BasePath "/names.yaml") . | sha256sum | quote }}
  other: {{ keys .Values.env | join "," | quote }}
