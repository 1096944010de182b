# The plugin loads the driver's libraries from the host, and this pod does not mount them.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: npu-plugin
  namespace: kube-system
spec:
  selector:
    matchLabels: {app: npu-plugin}
  template:
    metadata:
      labels: {app: npu-plugin}
    spec:
      containers:
        - name: plugin
          image: example.com/mirror/ascend-k8sdeviceplugin:v6.0.0
          securityContext: {privileged: true}
          volumeMounts:
            - {name: kubelet, mountPath: /var/lib/kubelet}
      volumes:
        - name: kubelet
          hostPath: {path: /var/lib/kubelet}
