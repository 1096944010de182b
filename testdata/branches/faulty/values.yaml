global: {}
cache:
  enabled: false
mode: simple
metrics:
  enabled: false
tracing:
  enabled: false
proxy:
  enabled: false
config:
  enabled: true
podAnnotations: {}
commonLabels: {}
teamLabels: {}
extraEnv: []
script: ""
accounts: []
# - name: builder
#   team: tools
backup:
  enabled: false
  bucket: ""
  encrypt: false
  keyName: ""
auditor:
  create: false
