{{- if .Values.backup.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: backup
data:
  bucket: {{ required "backup.bucket is needed" .Values.backup.bucket }}
   region: north
{{- end }}
