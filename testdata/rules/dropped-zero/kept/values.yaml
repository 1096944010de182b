ready:
history:
hostNetwork: false
