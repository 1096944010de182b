apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  nodeSelector:
    kubernetes.io/arch: arm64
  containers:
    - name: app
      image: app
