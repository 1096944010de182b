{{- range .Values.accounts }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .name }}
{{- end }}
