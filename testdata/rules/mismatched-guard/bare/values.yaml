finalizers: []
labels: {}
