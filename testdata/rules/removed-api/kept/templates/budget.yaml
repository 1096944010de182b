{{- if .Values.budget }}
{{- if .Values.legacy }}
apiVersion: policy/v1beta1
{{- else }}
apiVersion: policy/v1
{{- end }}
kind: PodDisruptionBudget
metadata:
  name: app
spec:
  minAvailable: 1
  selector: {}
{{- end }}
