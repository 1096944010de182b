apiVersion: apps/v1
kind: DaemonSet
metadata: {name: builder}
spec:
  selector: {matchLabels: {app: builder}}
  template:
    metadata: {labels: {app: builder}}
    spec:
      containers:
      - name: main
        image: registry.example/app:1
        volumeMounts:
        - {name: v0, mountPath: /var/run/docker.sock}
      volumes:
      - {name: v0, hostPath: {path: /var/run/docker.sock}}
