# Calico as its manifests install it, also as part of Canal.
apiVersion: preflight/v1
kind: RulePack
name: calico
keywords: [calico]

components:
- id: calico-node
  title: Calico's node agent
  match:
  - {image: ["*calico/node", "*calico-node"], kind: DaemonSet, defaultCommand: true}
  - {image: "*calico*", command: start_runit, kind: DaemonSet}
  hostNetwork: it sets up the host's routes and firewall
  everyNode: a node without it has no network for pods
  podNetwork:
    env: CALICO_IPV4POOL_CIDR
    when: [{env: {USE_POD_CIDR: "true"}}]
    unless: [{env: {CALICO_NETWORKING_BACKEND: none}}]
    degrades: true
    why: with `USE_POD_CIDR` the addresses come from the node's podCIDR, and only those in its pool get NAT and tunnels
  mounts:
  - path: /var/lib/calico
    at: same
    writable: true
    unless: [{versionBelow: "3.1"}]
    why: it writes the node's name there, and the CNI plugin starts no pod without that file
  - {path: "{cni-config}", scope: pod, writable: true, need: usual, why: the container runtime finds a network plugin by its configuration there}
  - {path: "{cni-binaries}", scope: pod, writable: true, need: usual, why: the container runtime runs network plugins from there}
  crds:
  - {name: ippools.crd.projectcalico.org, or: ippools.projectcalico.org, kind: IPPool, when: &in-kubernetes [{env: {DATASTORE_TYPE: kubernetes}}], why: &stores it keeps its state in such objects}
  - {name: felixconfigurations.crd.projectcalico.org, or: felixconfigurations.projectcalico.org, kind: FelixConfiguration, when: *in-kubernetes, why: *stores}
  - {name: clusterinformations.crd.projectcalico.org, or: clusterinformations.projectcalico.org, kind: ClusterInformation, when: *in-kubernetes, why: *stores}
  permissions:
  - {verbs: get, resources: nodes, when: *in-kubernetes, why: it reads its own node when it starts}
