replicas: 1
history:
links: true
