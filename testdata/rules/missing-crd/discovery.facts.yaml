apiVersion: preflight/v1
kind: ClusterFacts
apis:
  example.com/v1: {gadgets: Gadget}
  cert-manager.io/v1: null
