{{ range $flag, $value := .Values.flags }}--{{ $flag }}={{ $value }} {{ end }}
