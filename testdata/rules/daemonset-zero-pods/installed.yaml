apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin, uid: "1"}
spec:
  selector: {matchLabels: {app: plugin}}
  template:
    metadata: {labels: {app: plugin}}
    spec:
      nodeSelector: {accelerator: "x"}
      containers: [{name: main, image: registry.example/app:1}]
status: {desiredNumberScheduled: 0, observedGeneration: 1}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: running, uid: "2"}
spec:
  selector: {matchLabels: {app: running}}
  template:
    metadata: {labels: {app: running}}
    spec:
      nodeSelector: {accelerator: "y"}
      containers: [{name: main, image: registry.example/app:1}]
status: {desiredNumberScheduled: 2, observedGeneration: 1}
