apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin}
spec:
  selector: {matchLabels: {app: plugin}}
  template:
    metadata: {labels: {app: plugin}}
    spec:
      priorityClassName: system-node-critical
      containers: [{name: main, image: registry.example/app:1}]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: critical}
spec:
  hard: {pods: 100}
  scopeSelector:
    matchExpressions: [{scopeName: PriorityClass, operator: In, values: [system-node-critical]}]
