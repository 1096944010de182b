apiVersion: v1
kind: ConfigMap
metadata:
  name: names
data:
  names: {{ keys .Values.env | sortAlpha | join "," | quote }}
