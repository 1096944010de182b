apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  app.yaml: |
    {{- range .Values.versions }}
    versions:
      - {{ . | quote }}
    {{- end }}
