apiVersion: v1
kind: ConfigMap
metadata:
  name: stamp
data:
  at: {{ $.Release.Time | quote }}
