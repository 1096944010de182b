{{- define "shop.mode" }}{{ .Values.mode }}{{ end }}
