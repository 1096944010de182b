apiVersion: apps/v1
kind: Deployment
metadata: {name: ingress, namespace: monitoring}
spec:
  selector: {matchLabels: {app: ingress}}
  template:
    metadata: {labels: {app: ingress}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: registry.example/app:1, ports: [{containerPort: 80}]}]
