apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin}
spec:
  selector: {matchLabels: {app: plugin}}
  template:
    metadata: {labels: {app: plugin}}
    spec:
      runtimeClassName: nvidia
      containers:
      - name: main
        image: nvcr.io/nvidia/k8s-device-plugin:v0.17.0
        volumeMounts:
        - {name: v0, mountPath: /var/lib/kubelet/device-plugins}
      volumes:
      - {name: v0, hostPath: {path: /var/lib/kubelet/device-plugins}}
