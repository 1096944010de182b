apiVersion: apps/v1
kind: DaemonSet
metadata: {name: ascend}
spec:
  selector: {matchLabels: {app: ascend}}
  template:
    metadata: {labels: {app: ascend}}
    spec:
      containers:
      - name: main
        image: registry.example/ascend-k8sdeviceplugin:v6.0.0
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: sriov}
spec:
  selector: {matchLabels: {app: sriov}}
  template:
    metadata: {labels: {app: sriov}}
    spec:
      containers:
      - name: main
        image: registry.example/sriov-network-device-plugin:v3
