apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: web
        image: example.com/web:1
        livenessProbe:
          tcpSocket: {port: 81}
        env:
        - name: POD
          valueFrom: {fieldRef: {fieldPath: metadata.uid}}
