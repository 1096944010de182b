apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: web
        image: example.com/web:2
        envFrom:
        - secretRef: {name: mail}
        - secretRef: {name: db}
status: {observedGeneration: 1, readyReplicas: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-5d8f7-abcde
  namespace: shop
  ownerReferences: [{kind: ReplicaSet, name: web-5d8f7}]
spec:
  nodeName: n1
  containers: [{name: web, image: example.com/web:2}]
status:
  phase: Failed
  reason: Evicted
  message: "The node was low on resource: memory."
