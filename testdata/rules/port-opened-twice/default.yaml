apiVersion: apps/v1
kind: Deployment
metadata: {name: disks, namespace: kube-system}
spec:
  selector: {matchLabels: {app: disks}}
  template:
    metadata: {labels: {app: disks}}
    spec:
      containers:
      - {name: attacher, image: registry.example/csi-attacher:v4.7.0, args: ["--http-endpoint=:9808"]}
      - {name: probe, image: registry.example/livenessprobe:v2.14.0}
