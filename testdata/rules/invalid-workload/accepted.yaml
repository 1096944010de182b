apiVersion: apps/v1
kind: Deployment
metadata: {name: case-1}
spec:
  strategy: {type: Recreate, rollingUpdate: null}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: case-2}
spec:
  strategy: {rollingUpdate: {maxSurge: 200%, maxUnavailable: 0}}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: case-3}
spec:
  updateStrategy: {type: OnDelete, rollingUpdate: {maxSurge: 1}}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
