apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts: [{name: config, mountPath: /a}]
  volumes: [{name: config}, {name: unused}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: case-2}
spec:
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1", volumeMounts: [{name: data, mountPath: /data}]}]
