apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  users: "{{ range .Values.users }}{{ .name }} {{ end }}"
