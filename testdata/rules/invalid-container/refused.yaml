apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      env: [{name: A, value: a, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
      env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.nodename}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-3}
spec:
  containers:
    - name: app
      image: app:1
      securityContext: {privileged: true, allowPrivilegeEscalation: false}
---
apiVersion: v1
kind: Pod
metadata: {name: case-4}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts: [{name: a, mountPath: /a, mountPropagation: Bidirectional}]
  volumes: [{name: a}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-5}
spec:
  containers:
    - name: app
      image: app:1
      livenessProbe: {tcpSocket: {port: 80}, successThreshold: 2}
---
apiVersion: v1
kind: Pod
metadata: {name: case-6}
spec:
  containers:
    - name: app
      image: app:1
  initContainers: [{name: init, image: "init:1", readinessProbe: {tcpSocket: {port: 80}}}]
