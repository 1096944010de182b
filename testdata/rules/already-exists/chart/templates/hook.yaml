apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-delete-policy: {{ .Values.policy }}
