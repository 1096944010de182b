apiVersion: v1
kind: ServiceAccount
metadata:
  name: account
  annotations: {{- toYaml .Values.account.annotations | nindent 4 }}
