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
        securityContext: {privileged: true}
        volumeMounts:
        - {name: v0, mountPath: /var/lib/kubelet/}
        - {name: v1, mountPath: /usr/local}
        - {name: v2, mountPath: /etc}
      volumes:
      - {name: v0, hostPath: {path: /var/lib/kubelet/}}
      - {name: v1, hostPath: {path: /usr/local}}
      - {name: v2, hostPath: {path: /etc}}
