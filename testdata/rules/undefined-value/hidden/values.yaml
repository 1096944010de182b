web:
  limit: 1
cache:
  enabled: false
  title: ""
port: ""
far-store:
  region: north
