update:
  rolling:
    maxSurge: "1"
# region: north
regions: []
account:
  annotations: {}
