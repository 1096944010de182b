apiVersion: apps/v1
kind: Deployment
metadata: {name: app, namespace: shop}
spec:
  selector: {matchLabels: {app: app}}
  template:
    metadata: {labels: {app: app}}
    spec:
      runtimeClassName: nvidia
      containers: [{name: main, image: registry.example/app:1, envFrom: [{secretRef: {name: web-tls}}]}]
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: one, namespace: shop}
spec: {secretName: web-tls}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator, namespace: shop}
spec:
  selector: {matchLabels: {app: operator}}
  template:
    metadata: {labels: {app: operator}}
    spec:
      containers: [{name: operator, image: nvcr.io/nvidia/gpu-operator:v23.6.1}]
