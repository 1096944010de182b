apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  a: b
{{- if semverCompare ">=1.19" .Capabilities.KubeVersion.Version }}
  one: "on"
{{- end }}
{{- if semverCompare ">= 1.21" $.Capabilities.KubeVersion.GitVersion }}
  two: "on"
{{- end }}
