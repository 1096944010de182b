{{- define "faulty.clustered" -}}
{{- if eq .Values.mode "cluster" }}true{{ end -}}
{{- end }}

{{- define "faulty.labels" -}}
app: faulty
{{- with .Values.commonLabels }}
{{ toYaml . }}
{{- end }}
{{- end }}
