replicaCount: 1
image:
  tag: "1"
extra: {}
banner: ""
retired: 1
debug:
  enabled: false
store:
  enabled: false
