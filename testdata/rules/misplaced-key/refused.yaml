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
      requests:
        memory: 1Gi
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
      resources:
        limits: {memory: 1Gi}
        ports:
          - containerPort: 80
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: case-3}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
  dnsConfig:
    searches: [example.com]
---
apiVersion: v1
kind: Pod
metadata: {name: case-4}
spec:
  containers:
    - name: app
      image: app:1
      securityContext:
        fsGroup: 5
---
apiVersion: v1
kind: Pod
metadata: {name: case-5}
spec:
  containers:
    - name: app
      image: app:1
  securityContext:
    readOnlyRootFilesystem: true
---
apiVersion: v1
kind: Pod
metadata: {name: case-6}
spec:
  containers:
    - name: app
      image: app:1
      runAsUser: 5
---
apiVersion: v1
kind: Pod
metadata: {name: case-7}
spec:
  containers:
    - name: app
      image: app:1
      env:
        - name: A
          value: a
    - name: B
      value: b
      args: [run]
---
apiVersion: v1
kind: Pod
metadata: {name: case-8}
spec:
  containers:
    - name: app
      image: app:1
      env:
        - name: A
          value: a
        - name: second
          image: second:1
---
apiVersion: v1
kind: Pod
metadata: {name: case-9}
spec:
  containers:
    - name: app
      image: app:1
      args:
        - --one
    - --two
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: labels
  labels:
    app: a
    annotations:
      note: text
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: second-line
  annotations:
    example.com/one: a
  example.com/two: b
---
apiVersion: v1
kind: ConfigMap
metadata:
name: beside
---
apiVersion: v1
kind: Pod
metadata: {name: case-13}
spec:
  containers:
    - name: app
      image: app:1
      resources:
        limits:
          cpu: 1
          imagePullPolicy: Always
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: case-14}
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get]
resources: [secrets]
verbs: [list]
---
apiVersion: v1
kind: Pod
metadata: {name: case-15}
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts: [{name: data, mountPath: /data}]
      volumes:
        - name: data
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-16}
spec: {size: 1, note: a, wall: true, extra: {known: {}}, depth: 3}
---
apiVersion: v1
kind: Pod
metadata: {name: case-17}
spec:
  containers:
    - name: app
      image: app:1
      terminationGracePeriodSeconds: 5
      livenessProbe: {tcpSocket: {port: 80}}
  terminationGracePeriodSeconds: 9
---
apiVersion: batch/v1
kind: Job
metadata: {name: case-18}
spec:
  template: {spec: {containers: [{name: app, image: "app:1"}]}}
  restartPolicy: Never
---
apiVersion: v1
kind: Service
metadata: {name: case-19}
spec:
  selector: {app: a}
ports:
  - port: 80
