apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: gpu}
handler: gpu
scheduling:
  nodeSelector: {sandbox: "true"}
  tolerations: [{operator: Exists}]
