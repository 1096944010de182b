resources:
  - https://example.invalid/base
patches:
  - path: patch.yaml
