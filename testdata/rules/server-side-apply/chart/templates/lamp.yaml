apiVersion: example.com/v1
kind: Lamp
metadata:
  name: desk
spec:
  colour: {{ .Values.colour }}
  watts:
