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
        - {name: v0, mountPath: /var/lib/kubelet/device-plugins}
        - {name: v1, mountPath: /usr/local/Ascend/driver}
      volumes:
      - {name: v0, hostPath: {path: /var/lib/kubelet/device-plugins}}
      - {name: v1, hostPath: {path: /usr/local/Ascend/driver}}
