apiVersion: v1
kind: ConfigMap
metadata:
  name: api
  {{- if and .Release.IsUpgrade (.Capabilities.APIVersions.Has "mesh.example/v1") }}
   labels: {mesh: "true"}
  {{- end }}
