role: ""
image:
  repository: app
  tag: "1"
commonLabels: {}
podLabels: {}
# Written as a map, and used as a list.
sidecars: {}
extraVolumes: []
extraVolumeMounts: []
extraArgs:
settings: {}
securityContext:
  runAsUser: 1000
tls:
  enabled: false
  certificate:
budget:
  minAvailable: ""
  maxUnavailable: ""
listeners: []
