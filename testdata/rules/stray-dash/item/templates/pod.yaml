apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  containers:
    - {{ toYaml .Values.container | nindent 6 }}
