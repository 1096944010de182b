resources:
  - settings.yaml
patches:
  - target: {kind: ConfigMap, name: setings}
    patch: "[{op: add, path: /immutable, value: true}]"
