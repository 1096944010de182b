apiVersion: v1
kind: ConfigMap
metadata:
  name: unknown-template
data: {a: {{ include "demo.nmae" . }}}
