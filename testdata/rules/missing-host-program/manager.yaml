apiVersion: apps/v1
kind: DaemonSet
metadata: {name: manager, namespace: kube-system}
spec:
  selector: {matchLabels: {app: manager}}
  template:
    metadata: {labels: {app: manager}}
    spec:
      volumes: [{name: proc, hostPath: {path: /proc}}, {name: dev, hostPath: {path: /dev}}]
      containers:
      - name: manager
        image: registry.example/longhorn-manager:v1.9.0
        command: [longhorn-manager, daemon]
        securityContext: {privileged: true}
        volumeMounts: [{name: proc, mountPath: /host/proc}, {name: dev, mountPath: /host/dev}]
