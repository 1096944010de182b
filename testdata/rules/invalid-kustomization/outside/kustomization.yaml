resources:
  - ../good/settings.yaml
