apiVersion: v1
kind: Secret
metadata:
  name: app
data:
  {{- if .Values.tls.enabled }}
  tls.crt: {{ b64enc .Values.tls.certificate }}
  {{- end }}
  {{- range $name, $text := .Values.settings }}
  {{ $name }}: {{ tpl $text $ | b64enc }}
  {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: app
spec:
  selector: {}
  {{- with .Values.budget.minAvailable }}
  minAvailable: {{ . }}
  {{- end }}
  {{- with .Values.budget.maxUnavailable }}
  maxUnavailable: {{ . }}
  {{- end }}
