apiVersion: preflight/v1
kind: ClusterFacts
nodePools:
- {name: gpu, allocatable: {nvidia.com/gpu: 8}}
