apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  replicas: {{ .Values.minReplicas | default 1 }}
  {{- with .Values.ready }}
  minReadySeconds: {{ . }}
  {{- end }}
  {{- if not (kindIs "invalid" .Values.history) }}
  revisionHistoryLimit: {{ .Values.history }}
  {{- end }}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      hostNetwork: {{ .Values.hostNetwork | default false }}
      containers: [{name: app, image: app}]
