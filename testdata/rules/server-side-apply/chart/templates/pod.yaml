apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: registry.example/web:1
      env:
        - {name: MODE, value: a}
        - {name: {{ .Values.second }}, value: b}
      ports:
        - {containerPort: 53, protocol: UDP}
        - {containerPort: 53}
