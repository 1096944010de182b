{{- if or .Values.rbac.create .Values.rbac.enabled }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
{{- end }}
