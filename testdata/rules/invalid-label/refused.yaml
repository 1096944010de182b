apiVersion: v1
kind: ConfigMap
metadata: {name: labels, labels: {version: 1.2.0+build5}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: case-2, labels: {a/b/c: d}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: case-3, labels: {chart: app-}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: case-4, annotations: {"my note": a}}
---
apiVersion: v1
kind: Pod
metadata: {name: case-5}
spec:
  containers:
    - name: app
      image: app:1
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists, values: [b]}]}]
