apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  {{- if not .Values.zones }}
  {{- range .Values.zones }}
  zone-{{ . }}: open
  {{- end }}
  {{- end }}
  {{- if not .Values.zones }}
  {{- range .Values.regions }}
  region-{{ . }}: open
  {{- end }}
  {{- end }}
