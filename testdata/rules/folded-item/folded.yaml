apiVersion: v1
kind: Pod
metadata:
  name: demo
spec:
  containers:
    - name: demo
      image: demo
      args:
        - --port=80
          - --verbose
