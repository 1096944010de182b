apiVersion: v1
kind: ConfigMap
metadata: {name: labels, labels: {empty: "", none: null, example.com/A_b: C.d}, annotations: {Example.com/a: "+ anything"}}
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists, values: []}]}]
