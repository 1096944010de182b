flags:
  port: 80
  quiet: true
size: ""
sizes:
  small: 1
  large: 8
# An example of text for `tpl`: {{ .Values.extras.image }}
extras: {}
