apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
      - name: main
        image: registry.example/app:1
        volumeMounts:
        - {name: v0, mountPath: /var/run/containerd/containerd.sock}
      volumes:
      - {name: v0, hostPath: {path: /var/run/containerd/containerd.sock, type: Socket}}
