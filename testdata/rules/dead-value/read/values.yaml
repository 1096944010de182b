enabled: true
global:
  registry: example.com
sizes: &sizes
  small: 1
settings:
  any: *sizes
greeting: "hello {{ .Values.audience }}"
audience: world
flavour: plain
salt: some
port: 80
# Deprecated: it has no effect.
legacy: false
