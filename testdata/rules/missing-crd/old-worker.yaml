apiVersion: apps/v1
kind: DaemonSet
metadata: {name: worker}
spec:
  selector: {matchLabels: {app: worker}}
  template:
    metadata: {labels: {app: worker}}
    spec:
      containers:
      - name: main
        image: registry.k8s.io/nfd/node-feature-discovery:v0.13.0
        command: [nfd-worker]
        volumeMounts:
        - {name: sys, mountPath: /host-sys}
        - {name: os-release, mountPath: /host-etc/os-release}
      volumes:
      - {name: sys, hostPath: {path: /sys}}
      - {name: os-release, hostPath: {path: /etc/os-release}}
