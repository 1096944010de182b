apiVersion: apps/v1
kind: Deployment
metadata: {name: csi}
spec:
  selector: {matchLabels: {app: csi}}
  template:
    metadata: {labels: {app: csi}}
    spec:
      containers:
      - name: main
        image: registry.k8s.io/sig-storage/csi-snapshotter:v8.2.0
