apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: {{ .Agent.Name }}
  namespace: {{ .Namespace }}
spec:
  selector:
    matchLabels:
      app: {{ .Agent.Name }}
  template:
    metadata:
      labels:
        app: {{ .Agent.Name }}
        {{- if .Agent.Labels }}
        {{- .Agent.Labels | yaml | nindent 8 }}
        {{- end }}
    spec:
      containers:
        - name: agent
          image: {{ .Agent.Image }}
          {{- if eq .Agent.Role "relay" }}
          args: [--relay]
          {{- end }}
        {{- if and .Exporter (deref .Exporter.Enabled) }}
        - name: exporter
          image: {{ .Exporter.Image }}
          volumeMounts:
            - name: state
              mountPath: /state
          {{- range .Extra.Mounts }}
          - name: {{ .Name }}
            mountPath: {{ .Path }}
          {{- end }}
        {{- end }}
      volumes:
        - name: state
          emptyDir: {}
