apiVersion: v1
kind: Pod
metadata: {name: x}
spec:
  containers:
    - name: app
      image: "{{ .Values.repository }}:{{ .Values.tag }}"
