# MetalLB. Before 0.13 it was configured through a ConfigMap.
apiVersion: preflight/v1
kind: RulePack
name: metallb
keywords: [metallb]

components:
- id: metallb-controller
  title: MetalLB's controller
  match:
  - image: ["*metallb/controller", "*metallb-controller"]
  crds:
  - &pools {name: ipaddresspools.metallb.io, kind: IPAddressPool, unless: &old [{versionBelow: "0.13"}], why: &watches it watches them and does not start without}
  - {name: communities.metallb.io, kind: Community, unless: *old, why: *watches}
  permissions:
  - &services {verbs: [list, watch], resources: services, why: it serves those of type LoadBalancer}
  - {verbs: update, resources: services/status, why: it writes each Service's address there}

- id: metallb-speaker
  title: MetalLB's speaker
  match:
  - {image: ["*metallb/speaker", "*metallb-speaker"], defaultCommand: true}
  hostNetwork: it announces addresses on the host's interfaces
  ports:
  - {flag: port}
  crds:
  - *pools
  - {name: bgppeers.metallb.io, kind: BGPPeer, unless: *old, why: *watches}
  - {name: bgpadvertisements.metallb.io, kind: BGPAdvertisement, unless: *old, why: *watches}
  - {name: l2advertisements.metallb.io, kind: L2Advertisement, unless: *old, why: *watches}
  - {name: bfdprofiles.metallb.io, kind: BFDProfile, unless: *old, why: *watches}
  permissions:
  - *services
  - {verbs: [list, watch], resources: nodes, why: it picks the node that announces an address from them}
