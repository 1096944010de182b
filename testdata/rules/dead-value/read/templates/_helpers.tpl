{{- define "plain" }}{{ .Values.salt }}{{ end }}
