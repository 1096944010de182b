# What Rook makes. Up to 1.19 its ConfigMap sets up the CSI drivers; from 1.20 the Ceph-CSI
# operator's own resources do.
apiVersion: preflight/v1
kind: RulePack
name: rook-operands

operators:
- title: Rook
  image: "*rook/ceph"
  operands:
  - kind: Deployment
    name: rook-ceph-mon
    madeFrom: &cluster {group: ceph.rook.io, kind: CephCluster}
    unless:
    - &external {path: spec.external.enable, is: "true"}
    - {path: spec.mon.stretchCluster}
    - {path: spec.mon.zones}
    tolerations: {from: [spec.placement.mon.tolerations, spec.placement.all.tolerations], merges: true}
    nodeAffinity: {from: [spec.placement.mon.nodeAffinity, spec.placement.all.nodeAffinity]}
    onePerNode:
      from: spec.mon.count
      default: 3
      unless: [{path: spec.mon.allowMultiplePerNode, is: "true"}]
  - kind: Deployment
    name: rook-ceph-mgr
    madeFrom: *cluster
    unless: [*external]
    tolerations: {from: [spec.placement.mgr.tolerations, spec.placement.all.tolerations], merges: true}
    nodeAffinity: {from: [spec.placement.mgr.nodeAffinity, spec.placement.all.nodeAffinity]}
  # Disks of the nodes: of all that fit, or of those named. A job prepares each node's first.
  - &osd
    kind: Deployment
    name: rook-ceph-osd
    madeFrom: *cluster
    when: [&all-nodes {path: spec.storage.useAllNodes, is: "true"}]
    unless: [*external, &claims {path: spec.storage.storageClassDeviceSets}]
    tolerations: {from: [spec.placement.osd.tolerations, spec.placement.all.tolerations], merges: true}
    nodeAffinity: {from: [spec.placement.osd.nodeAffinity, spec.placement.all.nodeAffinity]}
  - &prepare
    <<: *osd
    kind: Job
    name: rook-ceph-osd-prepare
    unless: [*external, *claims, &not-all {path: spec.storage.onlyApplyOSDPlacement, is: "true"}]
    tolerations: {from: [spec.placement.prepareosd.tolerations, spec.placement.all.tolerations], merges: true}
    nodeAffinity: {from: [spec.placement.prepareosd.nodeAffinity, spec.placement.all.nodeAffinity]}
  - <<: *osd
    when: &named [{path: spec.storage.nodes}]
    unless: [*external, *all-nodes]
    nodeNames: {from: spec.storage.nodes}
  - <<: *prepare
    when: *named
    unless: [*external, *all-nodes, *not-all]
    nodeNames: {from: spec.storage.nodes}
  - &rbd
    kind: DaemonSet
    name: csi-rbdplugin
    madeFrom: {kind: ConfigMap, name: rook-ceph-operator-config}
    when: [{path: data.ROOK_CSI_ENABLE_RBD, is: "true"}]
    unless: [{path: data.ROOK_CSI_DISABLE_DRIVER, is: "true"}]
    tolerations: {from: [data.CSI_RBD_PLUGIN_TOLERATIONS, data.CSI_PLUGIN_TOLERATIONS], env: CSI_PLUGIN_TOLERATIONS}
    nodeAffinity: {from: [data.CSI_RBD_PLUGIN_NODE_AFFINITY, data.CSI_PLUGIN_NODE_AFFINITY], env: CSI_PLUGIN_NODE_AFFINITY}
    hostPaths:
    - from: data.ROOK_CSI_KUBELET_DIR_PATH
      env: ROOK_CSI_KUBELET_DIR_PATH
      default: /var/lib/kubelet
      below: /plugins_registry
      type: Directory
      advice: as ROOK_CSI_KUBELET_DIR_PATH, which is `csi.kubeletDirPath` in the chart
  - <<: *rbd
    name: csi-cephfsplugin
    when: [{path: data.ROOK_CSI_ENABLE_CEPHFS, is: "true"}]
    tolerations: {from: [data.CSI_CEPHFS_PLUGIN_TOLERATIONS, data.CSI_PLUGIN_TOLERATIONS], env: CSI_PLUGIN_TOLERATIONS}
    nodeAffinity: {from: [data.CSI_CEPHFS_PLUGIN_NODE_AFFINITY, data.CSI_PLUGIN_NODE_AFFINITY], env: CSI_PLUGIN_NODE_AFFINITY}

- title: the Ceph-CSI operator
  image: "*cephcsi/ceph-csi-operator"
  operands:
  - kind: DaemonSet
    name: "*-nodeplugin"
    madeFrom: {group: csi.ceph.io, kind: Driver}
    tolerations: {from: [spec.nodePlugin.tolerations, "OperatorConfig:spec.driverSpecDefaults.nodePlugin.tolerations"]}
    nodeAffinity: {from: [spec.nodePlugin.affinity.nodeAffinity, "OperatorConfig:spec.driverSpecDefaults.nodePlugin.affinity.nodeAffinity"]}
    hostPaths:
    - from: [spec.nodePlugin.kubeletDirPath, "OperatorConfig:spec.driverSpecDefaults.nodePlugin.kubeletDirPath"]
      default: /var/lib/kubelet
      below: /plugins_registry
      type: Directory
