apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {colour: red}
---
apiVersion: v1
kind: Secret
metadata: {name: filled-later}
---
apiVersion: v1
kind: Pod
metadata: {name: x}
spec:
  containers:
    - name: app
      image: app:1
      env:
        - {name: A, valueFrom: {configMapKeyRef: {name: settings, key: color}}}
        - {name: B, valueFrom: {secretKeyRef: {name: filled-later, key: b}}}
      volumeMounts: [{name: a, mountPath: /a}]
  volumes: [{name: a, configMap: {name: settings, items: [{key: size, path: size}]}}]
