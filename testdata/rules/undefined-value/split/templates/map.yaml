apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  secret: "{{ .Values.tls.secretName }}"
  key: "{{ .Values.tls.secret.key }}"
  old-key: "{{ .Values.tls.secretKey }}"
