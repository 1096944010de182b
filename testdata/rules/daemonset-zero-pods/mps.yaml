apiVersion: apps/v1
kind: DaemonSet
metadata: {name: mps}
spec:
  selector: {matchLabels: {app: mps}}
  template:
    metadata: {labels: {app: mps}}
    spec:
      nodeSelector: {nvidia.com/mps.capable: "true"}
      containers:
      - name: mps
        image: nvcr.io/nvidia/k8s-device-plugin:v0.17.0
        command: [mps-control-daemon]
        volumeMounts:
        - {name: mps, mountPath: /run/nvidia/mps}
      volumes:
      - {name: mps, hostPath: {path: /run/nvidia/mps}}
