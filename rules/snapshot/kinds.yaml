# The custom kinds that a snapshot lists. The ClusterRole in docs/cluster.md must allow each.
apiVersion: preflight/v1
kind: RulePack
name: snapshot

snapshot:
- {apiVersion: nfd.k8s-sigs.io/v1alpha1, kind: NodeFeatureRule, plural: nodefeaturerules, fields: spec}
- apiVersion: nfd.k8s-sigs.io/v1alpha1
  kind: NodeFeature
  plural: nodefeatures
  namespaced: true
  fields: [spec.features.attributes.system.dmiid, spec.features.instances.pci.device]
  host:
    nodeLabel: nfd.node.kubernetes.io/node-name
    dmi: [spec, features, attributes, system.dmiid, elements]
    pciDevices: [spec, features, instances, pci.device, elements]
- apiVersion: security.openshift.io/v1
  kind: SecurityContextConstraints
  plural: securitycontextconstraints
  fields: [allowPrivilegedContainer, allowHostDirVolumePlugin, allowHostNetwork, allowHostPID, allowHostIPC, volumes, users, groups]
# What operators make their pods from. The fields are those that rules/operators reads.
- apiVersion: nvidia.com/v1
  kind: ClusterPolicy
  plural: clusterpolicies
  fields: [spec.daemonsets.tolerations, spec.devicePlugin.enabled, spec.driver.enabled, spec.driver.useNvidiaDriverCRD,
    spec.toolkit.enabled, spec.toolkit.env, spec.gfd.enabled, spec.dcgmExporter.enabled, spec.dcgmExporter.env,
    spec.cdi.nriPluginEnabled, spec.sandboxWorkloads.defaultWorkload, spec.hostPaths.kubeletRootDir]
- apiVersion: nvidia.com/v1alpha1
  kind: NVIDIADriver
  plural: nvidiadrivers
  fields: [spec.driverType, spec.tolerations, spec.nodeSelector]
- apiVersion: mellanox.com/v1alpha1
  kind: NicClusterPolicy
  plural: nicclusterpolicies
  fields: [spec.tolerations, spec.nodeAffinity, spec.ofedDriver.version, spec.rdmaSharedDevicePlugin.version,
    spec.sriovDevicePlugin.version, spec.secondaryNetwork.multus.version, spec.secondaryNetwork.cniPlugins.version]
- apiVersion: ceph.rook.io/v1
  kind: CephCluster
  plural: cephclusters
  namespaced: true
  fields: [spec.external.enable, spec.placement, spec.mon.count, spec.mon.allowMultiplePerNode,
    spec.mon.stretchCluster.zones.name, spec.mon.zones.name, spec.storage.useAllNodes, spec.storage.nodes.name,
    spec.storage.onlyApplyOSDPlacement, spec.storage.storageClassDeviceSets.name]
- apiVersion: csi.ceph.io/v1
  kind: Driver
  plural: drivers
  namespaced: true
  fields: [spec.nodePlugin.tolerations, spec.nodePlugin.affinity.nodeAffinity, spec.nodePlugin.kubeletDirPath]
- apiVersion: csi.ceph.io/v1
  kind: OperatorConfig
  plural: operatorconfigs
  namespaced: true
  fields: [spec.driverSpecDefaults.nodePlugin.tolerations, spec.driverSpecDefaults.nodePlugin.affinity.nodeAffinity,
    spec.driverSpecDefaults.nodePlugin.kubeletDirPath]
- apiVersion: npu.openfuyao.com/v1
  kind: NPUClusterPolicy
  plural: npuclusterpolicies
  fields: [spec.daemonsets.tolerations, spec.daemonsets.nodeSelector, spec.devicePlugin.volumeSpec.volumes.name,
    spec.driver.managed, spec.driver.tolerations, spec.driver.nodeSelector,
    spec.ociRuntime.managed, spec.ociRuntime.tolerations, spec.ociRuntime.nodeSelector,
    spec.exporter.managed, spec.exporter.tolerations, spec.exporter.nodeSelector,
    spec.devicePlugin.managed, spec.devicePlugin.tolerations, spec.devicePlugin.nodeSelector]
