apiVersion: v1
kind: Pod
metadata: {name: x}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts:
        - name: cache
          mountPath: /cache
  volumes:
    {{- if .Values.cache }}
    - name: cache
      emptyDir: {}
    {{- end }}
