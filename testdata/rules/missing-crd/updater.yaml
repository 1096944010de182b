apiVersion: apps/v1
kind: DaemonSet
metadata: {name: updater}
spec:
  selector: {matchLabels: {app: updater}}
  template:
    metadata: {labels: {app: updater}}
    spec:
      containers:
      - name: main
        image: registry.k8s.io/nfd/node-feature-discovery:v0.17.0
        command: [nfd-topology-updater]
        volumeMounts:
        - {name: sys, mountPath: /host-sys}
        - {name: pod-resources, mountPath: /var/lib/kubelet/pod-resources}
      volumes:
      - {name: sys, hostPath: {path: /sys}}
      - {name: pod-resources, hostPath: {path: /var/lib/kubelet/pod-resources}}
