{{- if .Values.budget }}
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata:
  name: app
spec:
  minAvailable: 1
  selector: {}
{{- end }}
