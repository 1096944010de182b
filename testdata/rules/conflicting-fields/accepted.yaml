apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
  volumes: [{name: a, emptyDir: null, hostPath: {path: /a}}, {name: b}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: replaced-by-a-claim}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: db, image: db:1}]
      volumes: [{name: data, emptyDir: {}, hostPath: {path: /a}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
