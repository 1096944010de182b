apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      resources: {requests: {memory: 900Mi, cpu: 1000m}, limits: {memory: 1Gi, cpu: 1, example.com/gpu: 1}}
