stateful: false
replicas: 1
image: web
nodeSelector: {}
tolerations: []
affinity: {}
args: []
resources: {}
env: []
statefulSet:
  mounts: []
