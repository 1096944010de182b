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
        - {name: v1, mountPath: /var/lib/kubelet/pod-resources}
        - {name: v2, mountPath: /driver}
        - {name: v3, mountPath: /etc}
      volumes:
      - {name: v0, hostPath: {path: /var/lib/kubelet/device-plugins}}
      - {name: v1, hostPath: {path: /var/lib/kubelet/pod-resources}}
      - {name: v2, hostPath: {path: /usr/local/Ascend/driver}}
      - {name: v3, hostPath: {path: /etc}}
