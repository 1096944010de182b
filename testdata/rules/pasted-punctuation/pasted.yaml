apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: web
      image: “web:1.0”
      command: [sh, -c, curl –s localhost]
      args:
        - --name=‘web’
        - —verbose
      env:
        - {name: DEBUG, value: ”on”}
    - name: proxy
      image: web–proxy:1.0
