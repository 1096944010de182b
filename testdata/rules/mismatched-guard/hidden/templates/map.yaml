apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  {{- if .Values.nodeSelector }}
  nodes: {{ toJson .Values.gpuNodeSelector | quote }}
  {{- end }}
