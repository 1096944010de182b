apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
      - name: main
        image: registry.example/app:1
        volumeMounts:
        - {name: v0, mountPath: /etc/localtime}
        - {name: v1, mountPath: /var/log/agent}
        - {name: v2, mountPath: /var/lib/agent}
        - {name: v3, mountPath: /etc/agent.conf}
        - {name: v4, mountPath: /opt/tools/bin}
      volumes:
      - {name: v0, hostPath: {path: /etc/localtime, type: File}}
      - {name: v1, hostPath: {path: /var/log/agent, type: Directory}}
      - {name: v2, hostPath: {path: /var/lib/agent, type: DirectoryOrCreate}}
      - {name: v3, hostPath: {path: /etc/agent.conf}}
      - {name: v4, hostPath: {path: /opt/tools/bin, type: Directory}}
