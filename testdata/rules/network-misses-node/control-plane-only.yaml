apiVersion: apps/v1
kind: DaemonSet
metadata: {name: flannel, namespace: kube-system}
spec:
  selector: {matchLabels: {app: flannel}}
  template:
    metadata: {labels: {app: flannel}}
    spec:
      hostNetwork: true
      tolerations: [{key: node-role.kubernetes.io/control-plane, operator: Exists}]
      volumes: [{name: run, hostPath: {path: /run/flannel}}, {name: config, configMap: {name: flannel}}]
      containers:
      - name: flannel
        image: registry.example/flannel:v0.26.2
        command: [flanneld, --kube-subnet-mgr]
        volumeMounts: [{name: run, mountPath: /run/flannel}, {name: config, mountPath: /etc/kube-flannel}]
