apiVersion: v1
kind: ConfigMap
metadata:
  name: names
data:
  names: {{ keys .Values.env | join "," | quote }}
