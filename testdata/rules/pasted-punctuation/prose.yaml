apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: web
      image: web:1.0
      command: [sh, -c, echo “it’s done” – pages 1–5]
      env:
        - {name: GREETING, value: “Hello” to all}
