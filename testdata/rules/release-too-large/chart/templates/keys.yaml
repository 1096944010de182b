{{- range until (int .Values.parts) }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: part-{{ . }}
data:
  key: {{ randAlphaNum 400000 | quote }}
{{- end }}
