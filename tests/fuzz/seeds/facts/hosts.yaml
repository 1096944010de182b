---
apiVersion: v1
kind: Node
metadata:
  name: edge
  labels: {kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  allocatable: {cpu: 4, memory: 8Gi}
  nodeInfo: {kubeletVersion: v1.33.1+k0s, containerRuntimeVersion: "containerd://2.0.5", osImage: Debian GNU/Linux 13}
---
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
      - {name: socket, hostPath: {path: /var/lib/kubelet/plugins/disk.example.com, type: DirectoryOrCreate}}
      - {name: registry, hostPath: {path: /var/lib/kubelet/plugins_registry, type: Directory}}
      - {name: kubelet, hostPath: {path: /var/lib/kubelet, type: Directory}}
---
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
---
apiVersion: preflight/v1
kind: HostFacts
node: worker
paths:
  /etc/localtime: directory
  /var/log/agent: absent
  /var/lib/agent: absent
  /etc/agent.conf: absent
  /opt/tools/bin/run: file
  /usr/local/Ascend: absent
---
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
        - {name: v1, mountPath: /usr/local/Ascend/driver}
      volumes:
      - {name: v0, hostPath: {path: /var/lib/kubelet/device-plugins}}
      - {name: v1, hostPath: {path: /usr/local/Ascend/driver}}
