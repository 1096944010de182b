{{- $scheme := "http" }}
{{- $port := 80 }}
{{- $extra := dict }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  {{- if .Values.tls }}
  {{- $scheme = "https" }}
  {{- $extra := set $extra "verify" true }}
  {{- $port := 443 }}
  securePort: {{ quote $port }}
  {{- end }}
  url: {{ $scheme }}://web:{{ $port }}
  extra: {{ toJson $extra | quote }}
