# RDMA, SR-IOV, Multus, Whereabouts and NVIDIA's network operator.
apiVersion: preflight/v1
kind: RulePack
name: networking
keywords: [rdma, sriov, multus, whereabouts, network-operator]

hardware:
- id: mellanox-nic
  title: a Mellanox network card
  pciVendor: "15b3"
  pciClasses: ["0200", "0207"]

components:
- id: rdma-shared-device-plugin
  title: the RDMA shared device plugin
  match:
  - image: "*k8s-rdma-shared-dev-plugin"
  hostNetwork: it finds RDMA devices through the host's network interfaces
  mounts:
  - &sockets
    path: /var/lib/kubelet/device-plugins
    or: ["{kubelet-root}/plugins_registry"]
    at: same
    writable: true
    why: it registers with the kubelet through a socket there
  - path: /dev/infiniband
    at: same
    need: usual
    unless:
    - privileged: true
    why: it hands out the device files there
  - path: /dev/infiniband
    at: same
    need: usual
    when:
    - privileged: true
    why: a privileged container gets only the device files that exist when it starts, and these appear when the driver loads
  provides:
    resources: [rdma/*]

- id: sriov-device-plugin
  title: the SR-IOV device plugin
  match:
  - image: "*sriov-network-device-plugin"
  hostNetwork: it finds virtual functions through the host's network interfaces
  mounts: [*sockets]
  provides:
    resources: [intel.com/*, nvidia.com/*, mellanox.com/*, openshift.io/*]

- id: multus
  title: Multus
  match:
  - {image: "*multus*", command: [thin_entrypoint, multus-daemon]}
  - {image: "*multus-cni", defaultCommand: true}
  mounts:
  - &cni-config
    path: "{cni-config}"
    scope: pod
    writable: true
    need: usual
    why: the container runtime finds a network plugin by its configuration there
  - &cni-binaries
    path: "{cni-binaries}"
    scope: pod
    writable: true
    need: usual
    why: the container runtime runs network plugins from there
  # The daemon also has the host's whole root, but writes only below /host.
  - {<<: *cni-config, at: /host/etc/cni/net.d, when: &stock [{setting: {cniConfigDir: /host/etc/cni/net.d}}]}
  - {<<: *cni-binaries, at: /host/opt/cni/bin, when: *stock}
  - path: /run/netns
    at: same
    need: if-mounted
    propagation: HostToContainer
    when:
    - command: multus-daemon
    why: the daemon must see the network namespaces of pods that start after it
  crds:
  - name: network-attachment-definitions.k8s.cni.cncf.io
    kind: NetworkAttachmentDefinition
    degrades: true
    why: it looks up each pod's extra networks as such objects

- id: whereabouts
  title: Whereabouts
  match:
  - {image: "*whereabouts", kind: DaemonSet}
  mounts: [*cni-config, *cni-binaries]
  crds:
  - {name: ippools.whereabouts.cni.cncf.io, kind: IPPool, degrades: true, why: its plugin keeps its leases in them}

- id: nvidia-network-operator
  title: NVIDIA's network operator
  match:
  - {image: ["*mellanox/network-operator", "*nvidia*/network-operator"], kind: Deployment}
  crds:
  - {name: nicclusterpolicies.mellanox.com, kind: NicClusterPolicy, why: it is configured through one}
  spawns: {privilegedPods: true}
  provides:
    resources: [rdma/*, nvidia.com/*]
    labels:
    - {key: network.nvidia.com/operator.*, nodes: any, conditional: true}

labels:
- key: feature.node.kubernetes.io/pci-15b3.present
  setBy: Node Feature Discovery, from the NodeFeatureRule of NVIDIA's network operator; on its own it does not label network cards
- {key: network.nvidia.com/operator.*, setBy: NVIDIA's network operator}

apis:
- {group: k8s.cni.cncf.io, installedBy: Multus}
- {group: whereabouts.cni.cncf.io, installedBy: Whereabouts}
- {group: sriovnetwork.openshift.io, installedBy: the SR-IOV network operator}
- {group: mellanox.com, installedBy: NVIDIA's network operator}
