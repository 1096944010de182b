apiVersion: apps/v1
kind: DaemonSet
metadata: {name: disks, namespace: kube-system}
spec:
  selector: {matchLabels: {app: disks}}
  template:
    metadata: {labels: {app: disks}}
    spec:
      hostNetwork: true
      containers: [{name: probe, image: registry.example/livenessprobe:v2.14.0}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: shares, namespace: kube-system}
spec:
  selector: {matchLabels: {app: shares}}
  template:
    metadata: {labels: {app: shares}}
    spec:
      hostNetwork: true
      containers: [{name: probe, image: registry.example/livenessprobe:v2.14.0}]
