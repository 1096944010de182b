apiVersion: apps/v1
kind: DaemonSet
metadata: {name: ascend}
spec:
  selector: {matchLabels: {app: ascend}}
  template:
    metadata: {labels: {app: ascend}}
    spec:
      nodeSelector: {servertype: soc}
      containers:
      - name: main
        image: registry.example/ascend-k8sdeviceplugin:v6.0.0
        securityContext: {privileged: true}
        volumeMounts:
        - {name: v0, mountPath: /var/lib/kubelet/device-plugins}
        - {name: v1, mountPath: /var/lib/kubelet/pod-resources}
        - {name: v2, mountPath: /usr/local/Ascend/driver}
        - {name: v3, mountPath: /var/dmp_daemon}
        - {name: v4, mountPath: /var/slogd}
        - {name: v5, mountPath: /etc/slog.conf}
        - {name: v6, mountPath: /usr/lib64}
      volumes:
      - {name: v0, hostPath: {path: /var/lib/kubelet/device-plugins}}
      - {name: v1, hostPath: {path: /var/lib/kubelet/pod-resources}}
      - {name: v2, hostPath: {path: /usr/local/Ascend/driver}}
      - {name: v3, hostPath: {path: /var/dmp_daemon}}
      - {name: v4, hostPath: {path: /var/slogd}}
      - {name: v5, hostPath: {path: /etc/slog.conf}}
      - {name: v6, hostPath: {path: /usr/lib64}}
