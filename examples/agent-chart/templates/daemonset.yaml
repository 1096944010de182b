apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
    spec:
      containers:
        - name: agent
          image: {{ .Values.image }}
          args:
            {{- if .Values.tls.enabled }}
            - --tls
            {{- end }}
            {{- if .Values.debug }}
          - --verbose
            {{- end }}
