apiVersion: v1
kind: Pod
metadata:
  name: demo
spec:
  containers:
    - name: demo
      image: demo
      args: {{ .Values.args }}
      env:
        - {name: A, value: {{ printf "v%s" .Values.tag | quote }}}
        - {name: B, value: {{ printf ":%d" .Values.port | quote }}}
        - {name: C, value: {{ .Values.labels | quote }}}
        - {name: D, value: {{ .Values.region | toString | quote }}}
        - {name: E, value: {{ printf "%s/%s" "a" | quote }}}
