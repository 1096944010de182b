apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: nvidia.com/gpu, operator: Exists}]
      containers: [{name: main, image: registry.example/app:1, resources: {limits: {nvidia.com/gpu: 4}}}]
