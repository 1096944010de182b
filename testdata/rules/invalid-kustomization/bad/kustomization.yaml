resources:
  - setings.yaml
