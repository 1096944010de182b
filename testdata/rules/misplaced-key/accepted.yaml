apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      resources:
        limits:
          memory: 1Gi
  securityContext:
    fsGroup: 5
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: ordinary-labels
  labels: {name: a, namespace: b, kind: c, clusterName: d}
data: {apiVersion: v2}
