---
# Source: demo/templates/notes.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: notes
data:
  alert: Low on {{ .cluster }} {{- end }} before pre- and post-install
