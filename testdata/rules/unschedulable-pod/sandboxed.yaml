apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  runtimeClassName: gpu
  containers: [{name: main, image: registry.example/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
