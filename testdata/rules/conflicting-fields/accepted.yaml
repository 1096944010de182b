apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
  volumes: [{name: a, emptyDir: null, hostPath: {path: /a}}, {name: b}]
