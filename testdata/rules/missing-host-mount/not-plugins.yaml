apiVersion: batch/v1
kind: Job
metadata: {name: restart}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/app:1
        command: [sh, -c, kubectl rollout restart ds/nvidia-device-plugin]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: probe}
spec:
  selector: {matchLabels: {app: probe}}
  template:
    metadata: {labels: {app: probe}}
    spec:
      containers:
      - name: main
        image: nvcr.io/nvidia/k8s-device-plugin:v0.17.0
        command: [nvidia-smi]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: labeller}
spec:
  selector: {matchLabels: {app: labeller}}
  template:
    metadata: {labels: {app: labeller}}
    spec:
      containers:
      - name: main
        image: rocm/k8s-device-plugin:labeller-1.31
        volumeMounts:
        - {name: v0, mountPath: /sys}
      volumes:
      - {name: v0, hostPath: {path: /sys}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: windows}
spec:
  selector: {matchLabels: {app: windows}}
  template:
    metadata: {labels: {app: windows}}
    spec:
      nodeSelector: {kubernetes.io/os: windows}
      containers:
      - name: main
        image: nvcr.io/nvidia/k8s-device-plugin:v0.17.0
