apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      resources: {limits: {memory: 1.5e9, cpu: .5, ephemeral-storage: " 1Gi"}}
