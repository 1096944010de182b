# Cilium's agent, and its operator, which registers the CRDs when it starts.
apiVersion: preflight/v1
kind: RulePack
name: cilium
keywords: [cilium]

components:
- id: cilium-operator
  title: Cilium's operator
  match:
  - image: ["*cilium/operator*", "*cilium-operator*", "*cilium/tetragon-operator"]
  provides:
    crds: ["*.cilium.io"]

- id: cilium-agent
  title: Cilium's agent
  match:
  - {command: cilium-agent, kind: DaemonSet}
  hostNetwork: it sets up the host's routes and eBPF programs
  everyNode: a node without it has no network for pods
  mounts:
  # Its settings can move the folder within the container, as Bitnami's chart does.
  - {path: /run/cilium, or: "/var/snap/microk8s/current/var/run/cilium", writable: true, why: the CNI plugin on the host reaches it through a socket there}
  - {path: /sys/fs/bpf, need: usual, why: its maps are otherwise lost with each restart and connections drop}
  permissions:
  - {verbs: [list, watch], resources: [pods, services], why: it makes its endpoints and load balancers from them}
