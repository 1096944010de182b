update:
  rolling:
    maxSurge: "1"
logLevel: info
