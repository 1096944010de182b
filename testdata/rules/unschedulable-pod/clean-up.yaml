apiVersion: v1
kind: Pod
metadata:
  name: clean-up
  annotations: {helm.sh/hook: post-delete}
spec:
  containers: [{name: main, image: registry.example/app:1}]
