apiVersion: v1
kind: Pod
metadata:
  name: mount
spec:
  containers:
    - name: app
      image: app:1
    {{- if .Values.proxy.enabled }}
    - name: proxy
      image: proxy:1
      volumeMounts:
        - name: config
          mountPath: /etc/proxy
    {{- end }}
  {{- if .Values.config.enabled }}
  volumes:
    - name: config
      emptyDir: {}
  {{- end }}
