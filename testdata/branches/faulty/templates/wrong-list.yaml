apiVersion: v1
kind: Pod
metadata:
  name: env
spec:
  containers:
    - name: app
      image: app:1
      env:
        - name: MODE
          value: one
      {{- with .Values.extraEnv }}
      {{- toYaml . | nindent 4 }}
      {{- end }}
