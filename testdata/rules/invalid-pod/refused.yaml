apiVersion: batch/v1
kind: Job
metadata: {name: case-1}
spec:
  template: {spec: {containers: [{name: app, image: "app:1"}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: case-2}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
      restartPolicy: OnFailure
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: case-3}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
      activeDeadlineSeconds: 5
---
apiVersion: v1
kind: Pod
metadata: {name: case-4}
spec:
  containers:
    - name: app
      image: app:1
  dnsPolicy: None
---
apiVersion: v1
kind: Pod
metadata: {name: case-5}
spec:
  containers:
    - name: app
      image: app:1
  hostPID: true
  shareProcessNamespace: true
---
apiVersion: v1
kind: Pod
metadata: {name: case-6}
spec:
  containers:
    - name: app
      image: app:1
      securityContext: {seccompProfile: {type: Localhost}}
---
apiVersion: v1
kind: Pod
metadata: {name: armour, annotations: {container.apparmor.security.beta.kubernetes.io/gone: unconfined}}
spec:
  containers:
    - name: app
      image: app:1
