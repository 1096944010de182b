{{- define "shop.alias" }}{{ .Values.alias }}{{ end }}
