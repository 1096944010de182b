apiVersion: v1
kind: ConfigMap
metadata:
  name: map
data: {a: {{ required "give the domain" .Values.domain }}, b: "{{ (.Values.app).tag }}"}
