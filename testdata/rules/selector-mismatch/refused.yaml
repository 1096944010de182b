apiVersion: apps/v1
kind: Deployment
metadata: {name: case-1}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: b}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: case-2}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {tier: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: case-3}
spec:
  selector: {}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: case-4}
spec:
  selector: {matchExpressions: [{key: app, operator: NotIn, values: [a]}]}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers: [{name: app, image: "app:1"}]
