apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  containers:
    - name: app
      image: alpine:3.20
      command: [/bin/bash, -c, date]
