apiVersion: v1
kind: ConfigMap
metadata:
  name: version
  {{- if semverCompare "<1.30-0" .Capabilities.KubeVersion.Version }}
   labels: {legacy: "true"}
  {{- end }}
