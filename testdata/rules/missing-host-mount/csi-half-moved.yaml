apiVersion: apps/v1
kind: DaemonSet
metadata: {name: csi}
spec:
  selector: {matchLabels: {app: csi}}
  template:
    metadata: {labels: {app: csi}}
    spec:
      containers:
      - name: registrar
        image: registry.k8s.io/sig-storage/csi-node-driver-registrar:v2.13.0
        args: [--csi-address=/csi/csi.sock, --kubelet-registration-path=$(SOCKET)]
        env: [{name: SOCKET, value: /var/lib/kubelet/plugins/disk.example.com/csi.sock}]
        volumeMounts:
        - {name: socket, mountPath: /csi}
        - {name: registry, mountPath: /registration}
      - name: driver
        image: registry.example/app:1
        securityContext: {privileged: true}
        volumeMounts:
        - {name: kubelet, mountPath: /var/lib/kubelet, mountPropagation: Bidirectional}
      volumes:
      - {name: socket, emptyDir: {}}
      - {name: registry, hostPath: {path: /var/lib/kubelet/plugins_registry, type: Directory}}
      - {name: kubelet, hostPath: {path: /var/lib/k0s/kubelet, type: Directory}}
