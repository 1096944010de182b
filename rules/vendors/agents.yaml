# Agents that watch or tend each node.
apiVersion: preflight/v1
kind: RulePack
name: agents
keywords: [node-exporter, node-problem-detector, fluent-bit, falco, kured, virt-handler]

components:
- id: node-exporter
  title: the node exporter
  match:
  - {image: ["*/node-exporter", "*prometheus-node-exporter"], kind: DaemonSet}
  ports:
  - {flag: web.listen-address, default: 9100, when: [{defaultCommand: true}]}
  mounts:
  # Each flag says where it looks, and so that the host's folder is meant to be there.
  - path: /proc
    atFlag: path.procfs
    when: [{arg: "--path.procfs=/*/proc"}]
    unless: [{arg: "--path.procfs=/proc/*"}]
    why: "`--path.procfs` points there, and most collectors read it"
  - path: /sys
    atFlag: path.sysfs
    when: [{arg: "--path.sysfs=/*/sys"}]
    unless: [{arg: "--path.sysfs=/proc/*"}]
    why: "`--path.sysfs` points there, and the hardware collectors read it"

- id: node-problem-detector
  title: the node problem detector
  match:
  - {image: "*node-problem-detector", kind: DaemonSet}
  mounts:
  - path: /dev/kmsg
    at: same
    when: [{arg: "*kernel-monitor.json*"}]
    unless: [{privileged: true}]
    need: usual
    why: its kernel monitor reads the kernel's log there
  ports:
  - {flag: port, default: 20256}
  - {flag: prometheus-port, default: 20257}
  permissions:
  - verbs: patch
    resources: nodes/status
    unless: [{arg: ["*-enable-k8s-exporter=false", "*-apiserver-override*"]}]
    why: it reports problems as conditions of the node

- id: fluent-bit
  title: Fluent Bit
  match:
  - {image: ["*/fluent-bit", "*fluent-fluent-bit", "*aws-for-fluent-bit"], kind: DaemonSet}
  mounts:
  # It may have other inputs than the containers' logs, so only half of the way there is a fault.
  - path: /var/log/pods
    at: same
    when: [{hostPath: "/var/log/containers*"}]
    why: "`/var/log/containers` holds only links to the files there"

- id: falco
  title: Falco
  match:
  - {image: ["*falcosecurity/falco", "*falcosecurity/falco-no-driver", "*falcosecurity/falco-distroless"], kind: DaemonSet}
  mounts:
  - {path: /proc, at: /host/proc, when: [{env: {HOST_ROOT: /host}}], need: usual, why: it reads the processes that started before it there}

- id: kured
  title: kured
  match:
  - {image: "*/kured", kind: DaemonSet}
  hostPID: it reboots the host through the host's first process
  ports:
  - {flag: metrics-port, default: 8080, unless: [{env: {KURED_METRICS_PORT: "*"}}]}
  mounts:
  - path: /run
    at: /sentinel
    anySource: true
    when: [{arg: "--reboot-sentinel=/sentinel/*"}]
    need: usual
    why: it looks there for the file that asks for a reboot, and otherwise never finds one
  permissions:
  - {verbs: [get, patch], resources: nodes, why: it cordons its node before a reboot}
  - {verbs: list, resources: pods, why: it drains its node before a reboot}
  - {verbs: [get, update], group: apps, resources: daemonsets, namespaced: true, why: its lock is an annotation of its own DaemonSet}

- id: virt-handler
  title: KubeVirt's handler
  match:
  - {command: virt-handler, kind: DaemonSet}
  privileged: it sets up the devices and networks of other pods
  hostPID: it finds the processes of virtual machines among them
  mounts:
  - {path: "{kubelet-root}/pods", why: it reaches each virtual machine through a socket in its pod's folder}
  - {path: /var/lib/kubelet/device-plugins, at: same, writable: true, why: it offers /dev/kvm to the kubelet through a socket there}
  - {path: /run/kubevirt, at: same, writable: true, need: usual, why: it shares state with the virtual machines' pods there}
  provides:
    resources: [devices.kubevirt.io/*]
    labels:
    - {key: kubevirt.io/schedulable}
