apiVersion: preflight/v1
kind: ClusterFacts
nodePools:
- {name: gpu, labels: {nvidia.com/gpu.present: "true"}}
