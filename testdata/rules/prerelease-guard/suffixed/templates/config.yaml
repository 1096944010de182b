apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  a: b
{{- if semverCompare ">=1.19-0" .Capabilities.KubeVersion.Version }}
  one: "on"
{{- end }}
{{- if semverCompare "<1.16" .Capabilities.KubeVersion.Version }}
  old: "on"
{{- end }}
{{- if semverCompare ">=1.19" (regexFind "[0-9.]+" .Capabilities.KubeVersion.Version) }}
  cut: "on"
{{- end }}
