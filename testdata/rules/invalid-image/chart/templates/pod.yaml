apiVersion: v1
kind: Pod
metadata: {name: x}
spec:
  containers:
    - name: app
      image: "app:{{ .Values.tag }}"
