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
        - {name: v0, mountPath: /data}
        - {name: v1, mountPath: /lib/modules}
      volumes:
      - {name: v0, hostPath: {path: /data}}
      - {name: v1, hostPath: {path: /lib/modules}}
