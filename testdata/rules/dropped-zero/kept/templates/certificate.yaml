{{- if .Values.certificate }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: app
spec:
  secretName: app
  issuerRef: {name: issuer, kind: ClusterIssuer}
  {{- with .Values.certificate.history }}
  revisionHistoryLimit: {{ . }}
  {{- end }}
{{- end }}
