labels: {}
annotations: {}
settings: {}
