# The two network plugins that are built on OVN: Kube-OVN and OVN-Kubernetes.
apiVersion: preflight/v1
kind: RulePack
name: ovn
keywords: [kube-ovn, ovnkube]

components:
- id: kube-ovn-cni
  title: Kube-OVN's CNI server
  match:
  - {arg: "*/kube-ovn/start-cniserver.sh", kind: DaemonSet}
  hostNetwork: &bridges it sets up the host's bridges and routes
  everyNode: &no-network a node without it has no network for pods
  mounts:
  - &switch {path: /run/openvswitch, at: same, why: it reaches Open vSwitch through the sockets there}
  - &namespaces {path: /run/netns, need: if-mounted, propagation: HostToContainer, why: it must see the network namespaces of pods that start after it}
  - &cni-binaries {path: "{cni-binaries}", scope: pod, writable: true, need: usual, why: the container runtime runs network plugins from there}
  crds:
  - &subnets {name: subnets.kubeovn.io, kind: Subnet, why: each pod's address comes from one}
  permissions:
  - {verbs: [list, watch], group: kubeovn.io, resources: subnets, why: each pod's address comes from one}

- id: kube-ovn-switch
  title: Kube-OVN's switch
  match:
  - {arg: "*/kube-ovn/start-ovs.sh", kind: DaemonSet}
  hostNetwork: *bridges
  everyNode: *no-network
  mounts:
  - {path: /run/openvswitch, at: same, writable: true, why: the CNI server reaches it through the sockets there}

- id: kube-ovn-controller
  title: Kube-OVN's controller
  match:
  - arg: "*/kube-ovn/start-controller.sh"
  hostNetwork: no pod has a network until it runs
  crds:
  - *subnets
  - {name: ips.kubeovn.io, kind: IP, why: it records each pod's address in one}
  - {name: vpcs.kubeovn.io, kind: Vpc, why: it makes the default one when it starts}

- id: ovnkube-node
  title: OVN-Kubernetes' node agent
  match:
  - {command: ovnkube.sh, arg: [ovn-node, ovnkube-controller-with-node], kind: DaemonSet}
  # On a DPU it serves another machine's pods.
  unless: [{env: {OVNKUBE_NODE_MODE: "dpu*"}}]
  hostNetwork: *bridges
  everyNode: *no-network
  mounts:
  - *switch
  - {path: /run/ovn-kubernetes, at: same, writable: true, why: the CNI plugin on the host reaches it through a socket there}
  - *namespaces
  - *cni-binaries
