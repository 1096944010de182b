apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  volumes: [{name: tools, emptyDir: {}}]
  containers:
    - name: app
      image: busybox:1.36
      command: [/tools/curl]
      volumeMounts: [{name: tools, mountPath: /tools}]
