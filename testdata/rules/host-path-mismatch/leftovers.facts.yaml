apiVersion: preflight/v1
kind: HostFacts
node: edge
paths:
  /run/containerd/containerd.sock: directory
  /etc/agent.conf: directory
  /dev/accel: absent
  /var/lib/kubelet: directory
  /var/lib/kubelet/plugins_registry: absent
