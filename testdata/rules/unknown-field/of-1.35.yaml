apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  workloadRef: {name: a, podGroup: b}
  containers: [{name: a, image: "a:1"}]
