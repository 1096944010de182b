apiVersion: v1
kind: ReplicationController
metadata: {name: a}
spec:
  template:
    spec:
      containers: [{name: a, image: "a:1"}]
