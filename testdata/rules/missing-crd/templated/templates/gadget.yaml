apiVersion: example.com/v1
kind: Gadget
metadata:
  name: one
  {{- with .Values.hook }}
  annotations: {helm.sh/hook: {{ . }}}
  {{- end }}
