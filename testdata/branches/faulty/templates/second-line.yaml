apiVersion: v1
kind: ConfigMap
metadata:
  name: second-line
  {{- with .Values.podAnnotations }}
  annotations:
    {{ toYaml . | indent 4 }}
  {{- end }}
