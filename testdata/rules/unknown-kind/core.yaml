apiVersion: v1
kind: Gadget
metadata: {name: a}
