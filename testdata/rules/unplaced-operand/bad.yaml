apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: gpus}
spec:
  daemonsets:
    tolerations: [{key: nvidia.com/gpu, operator: Exists}]
