# What NVIDIA's GPU operator and network operator make, from their assets and controllers.
apiVersion: preflight/v1
kind: RulePack
name: nvidia-operands

operators:
- title: NVIDIA's GPU operator
  image: "*nvidia/gpu-operator"
  operands:
  - &gpu
    kind: DaemonSet
    name: nvidia-device-plugin-daemonset
    madeFrom: {group: nvidia.com, kind: ClusterPolicy}
    unless: [{path: spec.devicePlugin.enabled, is: "false"}]
    hardware: nvidia-gpu
    exceptNodes:
    - &opted-out {label: [nvidia.com/gpu.deploy.operands=false, nvidia.com/gpu.workload.config=vm-*]}
    - {label: nvidia.com/gpu.deploy.device-plugin=false}
    tolerations:
      from: spec.daemonsets.tolerations
      own: &gpu-taint {tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]}
      replaces: true
  - <<: *gpu
    name: nvidia-driver-daemonset
    unless:
    - {path: spec.driver.enabled, is: "false"}
    - {path: spec.driver.useNvidiaDriverCRD, is: "true"}
    exceptNodes: [*opted-out, {label: nvidia.com/gpu.deploy.driver=false}]
  - <<: *gpu
    name: "*-driver"
    madeFrom: {group: nvidia.com, kind: NVIDIADriver}
    unless: [{path: spec.driverType, is: vgpu-host-manager}]
    exceptNodes: [*opted-out, {label: nvidia.com/gpu.deploy.driver=false}]
    tolerations: {from: spec.tolerations, own: *gpu-taint}
    nodeSelector: {from: spec.nodeSelector}
  - <<: *gpu
    name: nvidia-container-toolkit-daemonset
    unless: [{path: spec.toolkit.enabled, is: "false"}]
    exceptNodes: [*opted-out, {label: nvidia.com/gpu.deploy.container-toolkit=false}]
    hostPaths:
    # It signals containerd through this socket once it has rewritten the configuration.
    - from: spec.toolkit.env.CONTAINERD_SOCKET.value
      default: /run/containerd/containerd.sock
      onNodes: [{runtime: "containerd://*"}]
      unless:
      - {path: spec.cdi.nriPluginEnabled, is: "true"}
      - {path: spec.toolkit.env.CONTAINERD_RESTART_MODE.value, is: [none, systemd]}
      - {path: spec.toolkit.env.RUNTIME_RESTART_MODE.value, is: [none, systemd]}
      - &only-vms {path: spec.sandboxWorkloads.defaultWorkload, is: vm-*}
      advice: as CONTAINERD_SOCKET in `toolkit.env`, and CONTAINERD_CONFIG to that containerd's configuration
  - <<: *gpu
    name: gpu-feature-discovery
    unless: [{path: spec.gfd.enabled, is: "false"}]
    exceptNodes: [*opted-out, {label: nvidia.com/gpu.deploy.gpu-feature-discovery=false}]
  - <<: *gpu
    name: nvidia-dcgm-exporter
    unless: [{path: spec.dcgmExporter.enabled, is: "false"}]
    exceptNodes: [*opted-out, {label: nvidia.com/gpu.deploy.dcgm-exporter=false}]
    hostPaths:
    - from: spec.hostPaths.kubeletRootDir
      default: /var/lib/kubelet
      below: /pod-resources
      degrades: true
      unless: [*only-vms, {path: spec.dcgmExporter.env.DCGM_EXPORTER_KUBERNETES.value, is: "false"}]
      advice: as `hostPaths.kubeletRootDir`, which the operator reads from version 26.7 on
  - <<: *gpu
    name: nvidia-operator-validator
    unless: []
    exceptNodes: [*opted-out, {label: nvidia.com/gpu.deploy.operator-validator=false}]

- title: NVIDIA's network operator
  image: ["*mellanox/network-operator", "*nvidia*/network-operator"]
  operands:
  - &nic
    kind: DaemonSet
    name: mofed
    madeFrom: {group: mellanox.com, kind: NicClusterPolicy}
    when: [{path: spec.ofedDriver}]
    hardware: mellanox-nic
    tolerations: {from: spec.tolerations, own: *gpu-taint}
    nodeAffinity: {from: spec.nodeAffinity}
  - <<: *nic
    name: rdma-shared-dp-ds
    when: [{path: spec.rdmaSharedDevicePlugin}]
    hostPaths: &registry
    - {default: /var/lib/kubelet, below: /plugins_registry, degrades: true}
  - <<: *nic
    name: network-operator-sriov-device-plugin
    when: [{path: spec.sriovDevicePlugin}]
    hostPaths: *registry
  - <<: *nic
    name: kube-multus-ds
    when: [{path: spec.secondaryNetwork.multus}]
    hardware: null
    hostPaths:
    # On OpenShift the operator picks that distribution's folders by itself.
    - &cni-binaries {env: CNI_BIN_DIR, default: /opt/cni/bin, exceptNodes: &openshift [{label: node.openshift.io/os_id}]}
    - {env: CNI_NETWORK_DIR, default: /etc/cni/net.d, exceptNodes: *openshift}
  - <<: *nic
    name: cni-plugins-ds
    when: [{path: spec.secondaryNetwork.cniPlugins}]
    hardware: null
    hostPaths: [*cni-binaries]
