patches:
  - path: patch.yaml
