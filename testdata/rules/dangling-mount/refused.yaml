apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts: [{name: config, mountPath: /a}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts: [{name: config, mountPath: /a}]
  volumes: [{name: configs}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: case-3}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1", volumeMounts: [{name: data, mountPath: /data}]}]
