resources:
  - settings.yaml
patches:
  - target: {kind: ConfigMap, name: settings}
    patch: "[{op: add, path: /immutable, value: true}]"
