apiVersion: apps/v1
kind: DaemonSet
metadata: {name: read-only}
spec:
  selector: {matchLabels: {app: read-only}}
  template:
    metadata: {labels: {app: read-only}}
    spec:
      containers:
      - name: main
        image: nvcr.io/nvidia/k8s-device-plugin:v0.17.0
        volumeMounts:
        - {name: v0, mountPath: /var/lib/kubelet/device-plugins, readOnly: true}
      volumes:
      - {name: v0, hostPath: {path: /var/lib/kubelet/device-plugins}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: empty-dir}
spec:
  selector: {matchLabels: {app: empty-dir}}
  template:
    metadata: {labels: {app: empty-dir}}
    spec:
      containers:
      - name: main
        image: nvcr.io/nvidia/k8s-device-plugin:v0.17.0
        volumeMounts:
        - {name: v0, mountPath: /var/lib/kubelet/device-plugins}
      volumes:
      - {name: v0, emptyDir: {}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: typo}
spec:
  selector: {matchLabels: {app: typo}}
  template:
    metadata: {labels: {app: typo}}
    spec:
      containers:
      - name: main
        image: nvcr.io/nvidia/k8s-device-plugin:v0.17.0
        volumeMounts:
        - {name: v0, mountPath: /var/lib/kubelet/device-plugins}
      volumes:
      - {name: v0, hostPath: {path: /var/lib/kubelet/device-plugin}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: unknown-vendor}
spec:
  selector: {matchLabels: {app: unknown-vendor}}
  template:
    metadata: {labels: {app: unknown-vendor}}
    spec:
      containers:
      - name: main
        image: registry.example/fpga-device-plugin:1
