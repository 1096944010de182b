apiVersion: v1
kind: Pod
metadata:
  name: app
  labels:
    app: web
  {{- if or .Values.annotations .Values.labels }}
  annotations:
  {{- end }}
  {{- with .Values.annotations }}
    {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- with .Values.labels }}
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  containers:
    {{- with .Values.sidecars }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
    - name: app
      image: app:1
      workingDir: /app
