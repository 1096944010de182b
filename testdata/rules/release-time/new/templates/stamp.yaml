apiVersion: v1
kind: ConfigMap
metadata:
  name: stamp
data:
  at: {{ .Values.Release.Time | quote }}
