debug:
  enabled: false
