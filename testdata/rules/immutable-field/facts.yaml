apiVersion: apps/v1
kind: Deployment
metadata: {name: x, namespace: shop, uid: "1"}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: x, namespace: shop, uid: "1"}
spec:
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeMode: Filesystem}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: x, namespace: shop, uid: "1"}
roleRef: {kind: Role, name: reader}
---
apiVersion: batch/v1
kind: Job
metadata: {name: x, namespace: shop, uid: "1"}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: x, namespace: shop, uid: "1"}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
