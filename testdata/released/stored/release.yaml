apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
        - name: agent
          image: registry.example/acme-agent:1.0
          envFrom: [{secretRef: {name: absent}}]
          volumeMounts: [{name: settings, mountPath: /settings}]
        - {name: tool, image: "registry.example/tool:1", command: [/bin/bash]}
      volumes: [{name: settings, hostPath: {path: /etc/acme, type: File}}]
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: widget}
spec: text
---
apiVersion: v1
kind: ConfigMap
metadata: {name: repeated}
data: {a: b, a: c}
