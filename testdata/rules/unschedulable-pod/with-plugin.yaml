apiVersion: apps/v1
kind: Deployment
metadata: {name: train}
spec:
  selector: {matchLabels: {app: train}}
  template:
    metadata: {labels: {app: train}}
    spec:
      containers: [{name: main, image: registry.example/app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin}
spec:
  selector: {matchLabels: {app: plugin}}
  template:
    metadata: {labels: {app: plugin}}
    spec:
      containers:
      - name: main
        image: nvcr.io/nvidia/k8s-device-plugin:v0.17.0
        volumeMounts:
        - {name: v0, mountPath: /var/lib/kubelet/device-plugins}
      volumes:
      - {name: v0, hostPath: {path: /var/lib/kubelet/device-plugins}}
