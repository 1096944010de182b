apiVersion: v1
kind: Pod
metadata:
  name: demo
spec:
  containers:
    - name: demo
      image: demo
      args:
        - echo one
          two
        - |
          list:
          - a
        - this text is so long that a program which writes YAML has folded it just before
          - a dash
