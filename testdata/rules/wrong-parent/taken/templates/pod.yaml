apiVersion: v1
kind: Pod
metadata:
  name: app
  labels:
    app: web
  {{- with .Values.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- with .Values.labels }}
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  containers:
    - name: app
      image: app:1
    {{- with .Values.sidecars }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
      workingDir: /app
