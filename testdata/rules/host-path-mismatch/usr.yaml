apiVersion: apps/v1
kind: DaemonSet
metadata: {name: tools}
spec:
  selector: {matchLabels: {app: tools}}
  template:
    metadata: {labels: {app: tools}}
    spec:
      containers:
      - name: main
        image: registry.example/app:1
        volumeMounts:
        - {name: v0, mountPath: /usr/local/tools}
        - {name: v1, mountPath: /host}
      volumes:
      - {name: v0, hostPath: {path: /usr/local/tools, type: DirectoryOrCreate}}
      - {name: v1, hostPath: {path: /, type: DirectoryOrCreate}}
