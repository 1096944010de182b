# Node Feature Discovery: one image, whose parts are told apart by their command.
apiVersion: preflight/v1
kind: RulePack
name: nfd
keywords: [nfd-]

components:
- id: nfd-worker
  title: Node Feature Discovery
  match:
  - command: nfd-worker
  config: nfd-worker.conf
  hostPaths: [/boot, /usr/lib, /lib, /usr/src, /proc/swaps]
  mounts:
  - {path: /sys, at: /host-sys, why: it finds the node's devices there}
  - {path: /etc/os-release, at: /host-etc/os-release, need: usual, why: it labels the operating system from it}
  crds:
  - &node-features
    name: nodefeatures.nfd.k8s-sigs.io
    kind: NodeFeature
    unless: &without-api
    - versionBelow: "0.14"
    - arg: ["*enable-nodefeature-api=false", "*NodeFeatureAPI=false*"]
    why: workers publish what they find as such objects
  provides:
    labels:
    - key: feature.node.kubernetes.io/pci-*.present
      value: "true"
      through: nfd-master
      pci:
        fieldsSetting: sources.pci.deviceLabelFields
        fields: [class, vendor]
        classesSetting: sources.pci.deviceClassWhitelist
        classes: ["03", "0b40", "12"]
    # Only Tegra boards have a processor made by NVIDIA.
    - key: feature.node.kubernetes.io/cpu-model.vendor_id
      value: NVIDIA
      given: [kubernetes.io/arch=arm64]
      through: nfd-master
      conditional: true
      rare: true
    - key:
      - feature.node.kubernetes.io/cpu-*
      - feature.node.kubernetes.io/custom-*
      - feature.node.kubernetes.io/iommu-*
      - feature.node.kubernetes.io/kernel-*
      - feature.node.kubernetes.io/local-*
      - feature.node.kubernetes.io/memory-*
      - feature.node.kubernetes.io/network-*
      - feature.node.kubernetes.io/pci-*.sriov.capable
      - feature.node.kubernetes.io/rdma.*
      - feature.node.kubernetes.io/storage-*
      - feature.node.kubernetes.io/system-*
      - feature.node.kubernetes.io/usb-*
      through: nfd-master
      conditional: true
    labelLists:
    - {kind: NodeFeatureRule, path: [spec.rules.labels, spec.rules.labelsTemplate], prefix: feature.node.kubernetes.io/}
    - {path: [sources.custom.labels, sources.custom.labelsTemplate], prefix: feature.node.kubernetes.io/}

- id: nfd-master
  title: Node Feature Discovery's master
  match:
  - command: nfd-master
  evidence: [feature.node.kubernetes.io/*]
  crds:
  - *node-features
  - name: nodefeaturerules.nfd.k8s-sigs.io
    kind: NodeFeatureRule
    unless:
    - versionBelow: "0.10"
    - arg: ["*crd-controller=false", "*featurerules-controller=false"]
    why: it watches them from the start
  - name: nodefeaturegroups.nfd.k8s-sigs.io
    kind: NodeFeatureGroup
    when:
    - arg: "*NodeFeatureGroupAPI=true*"
    why: the feature gate makes it watch them

- id: nfd-topology-updater
  title: NFD's topology updater
  match:
  - command: nfd-topology-updater
  mounts:
  - {path: "{kubelet-root}/pod-resources/kubelet.sock", why: it asks the kubelet there what each pod holds}
  - {path: /sys, at: /host-sys, why: it reads the NUMA layout there}
  crds:
  - name: noderesourcetopologies.topology.node.k8s.io
    kind: NodeResourceTopology
    unless:
    - arg: [-no-publish, --no-publish, "*no-publish=true"]
    why: it publishes one for each node, and exits when it cannot

labels:
- {key: feature.node.kubernetes.io/*, setBy: Node Feature Discovery}

apis:
- {group: nfd.k8s-sigs.io, installedBy: Node Feature Discovery}
- group: topology.node.k8s.io
  installedBy: Node Feature Discovery's chart with `topologyUpdater.createCRDs=true`, or scheduler-plugins
