cluster: north
replicas: three
replica: 2
