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
