worker:
  name: a
  mode: fast
  level: info
cleaner:
  level: info
metrics:
  port: 80
  path: /
