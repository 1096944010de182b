replicas: 1
cluster: ""
