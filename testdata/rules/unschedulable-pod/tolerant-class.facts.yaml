apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: gpu}
handler: gpu
scheduling:
  tolerations: [{key: nvidia.com/gpu, operator: Exists}]
