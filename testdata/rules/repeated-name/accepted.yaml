apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      env: [{name: A}, {name: A}]
      ports: [{containerPort: 80}, {containerPort: 81}]
      volumeMounts: [{name: a, mountPath: /a}, {name: a, mountPath: /b}]
  volumes: [{name: a}]
