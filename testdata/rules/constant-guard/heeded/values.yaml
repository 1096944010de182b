storage:
  enabled: false
  path: /data
debug: false
own: []
common: [a]
