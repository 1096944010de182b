labels: {}
annotations: {}
sidecars: []
