apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-{{ .Release.Namespace }}-{{ .Values.tier }}-{{ .Capabilities.KubeVersion.Minor }}
{{- if and (.Capabilities.APIVersions.Has "mesh.example/v1") (.Capabilities.APIVersions.Has "dns.example/v1") }}
dta: {}
{{- end }}
