apiVersion: v1
kind: ConfigMap
metadata:
  name: labels
  labels:
    {{- include "faulty.labels" . | nindent 4 }}
    {{- with merge (dict) .Values.commonLabels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
