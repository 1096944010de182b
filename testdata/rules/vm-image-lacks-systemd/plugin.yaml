apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  containers:
    - name: app
      image: example.test/ascend-k8sdeviceplugin:v6.0.0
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
