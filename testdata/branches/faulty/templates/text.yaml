apiVersion: v1
kind: ConfigMap
metadata:
  name: script
data:
  run.sh: |
    {{ .Values.script | indent 4 }}
