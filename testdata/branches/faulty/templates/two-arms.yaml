apiVersion: v1
kind: Pod
metadata:
  name: two-arms
spec:
  containers:
    - name: app
      image: app:1
      args:
      {{- if .Values.metrics.enabled }}
        - --metrics
      {{- end }}
      {{- if .Values.tracing.enabled }}
      - --tracing
      {{- end }}
