apiVersion: apps/v1
kind: Deployment
metadata:
  name: undeclared
spec:
  selector:
    matchLabels: {app: undeclared}
  template:
    metadata:
      labels: {app: undeclared}
    spec:
      containers:
        - name: app
          image: app:1
  {{- with .Values.dnsConfig }}
  dnsConfig:
    {{- toYaml . | nindent 4 }}
  {{- end }}
