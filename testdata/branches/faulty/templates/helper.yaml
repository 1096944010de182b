apiVersion: v1
kind: ConfigMap
metadata:
  name: helper
data:
  size: "1"
  {{- $clustered := include "faulty.clustered" . }}
  {{- if $clustered -}}
  peers: "3"
  {{- end }}
