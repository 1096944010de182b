replicaCont: 3
tag: "2"
store:
  enable: true
  sise: 2
global:
  zome: a
