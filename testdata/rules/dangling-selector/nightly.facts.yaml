apiVersion: apps/v1
kind: Deployment
metadata: {name: nightly, namespace: shop}
spec:
  selector: {matchLabels: {app: nightly}}
  template:
    metadata: {labels: {app: nightly}}
    spec:
      containers:
        - name: app
          image: app
