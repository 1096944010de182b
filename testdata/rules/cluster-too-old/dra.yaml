apiVersion: apps/v1
kind: DaemonSet
metadata: {name: dra}
spec:
  selector: {matchLabels: {app: dra}}
  template:
    metadata: {labels: {app: dra}}
    spec:
      containers:
      - name: main
        image: registry.example/dra-driver-nvidia-gpu:v25
        command: [gpu-kubelet-plugin]
