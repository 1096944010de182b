ready:
history:
hostNetwork: false
minReplicas: 2
