apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disk.example.com
parameters: {csi.storage.k8s.io/fstype: ext4}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: disks, namespace: kube-system}
spec:
  selector: {matchLabels: {app: disks}}
  template:
    metadata: {labels: {app: disks}}
    spec:
      volumes:
      - {name: kubelet, hostPath: {path: /var/lib/kubelet}}
      - {name: registry, hostPath: {path: /var/lib/kubelet/plugins_registry}}
      containers:
      - name: driver
        image: registry.example/disks:1
        securityContext: {privileged: true}
        volumeMounts: [{name: kubelet, mountPath: /var/lib/kubelet, mountPropagation: Bidirectional}]
      - name: registrar
        image: registry.example/csi-node-driver-registrar:v2.13.0
        args: [--kubelet-registration-path=/var/lib/kubelet/plugins/disk.example.com/csi.sock]
        volumeMounts: [{name: registry, mountPath: /registration}]
