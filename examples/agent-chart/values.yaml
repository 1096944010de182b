image: example.com/agent:1.0
tls:
  enabled: false
debug: false
