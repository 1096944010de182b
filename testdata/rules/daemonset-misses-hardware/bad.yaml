apiVersion: apps/v1
kind: DaemonSet
metadata: {name: exporter}
spec:
  selector: {matchLabels: {app: exporter}}
  template:
    metadata: {labels: {app: exporter}}
    spec:
      containers:
      - name: main
        image: nvcr.io/nvidia/k8s/dcgm-exporter:4.2.3
        volumeMounts:
        - {name: pod-resources, mountPath: /var/lib/kubelet/pod-resources}
      volumes:
      - {name: pod-resources, hostPath: {path: /var/lib/kubelet/pod-resources}}
