# Antrea's agent and controller.
apiVersion: preflight/v1
kind: RulePack
name: antrea
keywords: [antrea]

components:
- id: antrea-agent
  title: Antrea's agent
  match:
  - {command: antrea-agent, kind: DaemonSet}
  hostNetwork: it sets up the host's bridge and routes
  everyNode: a node without it has no network for pods
  podNetwork:
    when:
    - setting: {trafficEncapMode: "*ncap", enableNodeIPAM: "false"}
    - setting: {trafficEncapMode: hybrid, enableNodeIPAM: "false"}
    why: it gives pods their addresses from it, and exits on a node that has none
  mounts:
  - {path: /run/antrea, at: same, writable: true, why: the CNI plugin on the host reaches it through a socket there}
  - {path: /run/netns, need: if-mounted, propagation: HostToContainer, why: it must see the network namespaces of pods that start after it}
  - {path: "{cni-config}", scope: pod, writable: true, need: usual, why: the container runtime finds a network plugin by its configuration there}
  - {path: "{cni-binaries}", scope: pod, writable: true, need: usual, why: the container runtime runs network plugins from there}
  permissions:
  - {verbs: [list, watch], resources: [nodes, services], why: it makes its routes and flows from them}

- id: antrea-controller
  title: Antrea's controller
  match:
  - command: antrea-controller
  hostNetwork: no pod has a network until it runs
  crds:
  - {name: tiers.crd.antrea.io, kind: Tier, unless: &off [{setting: {AntreaPolicy: "false"}}, {versionBelow: "1.0"}], why: &watches it starts no work until it has read them}
  - {name: clusternetworkpolicies.crd.antrea.io, kind: ClusterNetworkPolicy, unless: *off, why: *watches}
