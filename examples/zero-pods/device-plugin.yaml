# Installs without complaint and never starts a pod: no node has the label.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: gpu-plugin
  namespace: kube-system
spec:
  selector:
    matchLabels: {app: gpu-plugin}
  template:
    metadata:
      labels: {app: gpu-plugin}
    spec:
      nodeSelector:
        nvidia.com/gpu.present: "true"
      containers:
        - name: plugin
          image: nvcr.io/nvidia/k8s-device-plugin:v0.17.0
          volumeMounts:
            - {name: sockets, mountPath: /var/lib/kubelet/device-plugins}
      volumes:
        - name: sockets
          hostPath: {path: /var/lib/kubelet/device-plugins}
