apiVersion: v1
kind: Pod
metadata: {name: app}
spec:
  securityContext: {runAsNonRoot: true, runAsUser: 1000}
  initContainers:
  - {name: forbidden, image: app, securityContext: {runAsUser: 0}}
  - {name: allowed, image: app, securityContext: {runAsUser: 0, runAsNonRoot: false}}
  containers: [{name: app, image: app}]
