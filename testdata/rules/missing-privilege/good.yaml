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
        - {name: device-plugins, mountPath: /var/lib/kubelet/device-plugins}
        - {name: pod-resources, mountPath: /var/lib/kubelet/pod-resources}
        - {name: driver, mountPath: /usr/local/Ascend/driver}
        - {name: hdcbasic-cfg, mountPath: /etc/hdcBasic.cfg}
      volumes:
      - {name: device-plugins, hostPath: {path: /var/lib/kubelet/device-plugins}}
      - {name: pod-resources, hostPath: {path: /var/lib/kubelet/pod-resources}}
      - {name: driver, hostPath: {path: /usr/local/Ascend/driver}}
      - {name: hdcbasic-cfg, hostPath: {path: /etc/hdcBasic.cfg}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: sriov}
spec:
  selector: {matchLabels: {app: sriov}}
  template:
    metadata: {labels: {app: sriov}}
    spec:
      hostNetwork: true
      containers:
      - name: main
        image: registry.example/sriov-network-device-plugin:v3
        volumeMounts:
        - {name: device-plugins, mountPath: /var/lib/kubelet/device-plugins}
      volumes:
      - {name: device-plugins, hostPath: {path: /var/lib/kubelet/device-plugins}}
