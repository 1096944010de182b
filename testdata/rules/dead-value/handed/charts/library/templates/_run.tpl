{{- define "library.run" }}{{ include (printf "%s" (index . 1)) (index . 0) }}{{ end }}
