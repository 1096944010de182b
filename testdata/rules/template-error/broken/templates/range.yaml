apiVersion: v1
kind: ConfigMap
metadata:
  name: range
data: {a: "{{ range .Values.image }}{{ end }}"}
