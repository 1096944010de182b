apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  containers:
    - name: app
      image: busybox:1.36
      readinessProbe:
        exec:
          command: [curl, localhost]
