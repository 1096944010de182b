apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  {{- with .Values.extra }}
  {{- if eq (printf "%T" .) "string" }}
  extra: {{ tpl . $ | quote }}
  {{- end }}
  {{- end }}
  {{- with .Values.acl }}
  acl: {{ tpl . $ | quote }}
  {{- end }}
