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
        - {name: v0, mountPath: /run/containerd/containerd.sock}
        - {name: v1, mountPath: /etc/agent.conf}
        - {name: v2, mountPath: /dev/accel}
        - {name: v3, mountPath: /var/lib/kubelet}
      volumes:
      - {name: v0, hostPath: {path: /run/containerd/containerd.sock}}
      - {name: v1, hostPath: {path: /etc/agent.conf}}
      - {name: v2, hostPath: {path: /dev/accel}}
      - {name: v3, hostPath: {path: /var/lib/kubelet}}
