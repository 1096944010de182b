apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
  volumes: [{name: a, emptyDir: {}, hostPath: {path: /a}}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
      livenessProbe: {exec: {command: [a]}, tcpSocket: {port: 80}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: case-3}
spec: {minAvailable: 1, maxUnavailable: 0}
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-4}
spec: {size: 1, note: a, wall: true, floor: true}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: beside-a-claim}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: db, image: db:1}]
      volumes: [{name: logs, emptyDir: {}, hostPath: {path: /a}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
