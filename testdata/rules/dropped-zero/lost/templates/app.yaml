apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  replicas: {{ .Values.replicas | default 1 }}
  {{- with .Values.history }}
  revisionHistoryLimit: {{ . }}
  {{- end }}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      enableServiceLinks: {{ .Values.links | default true }}
      containers: [{name: app, image: app}]
