apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: noderesourcetopologies.topology.node.k8s.io}
spec:
  group: topology.node.k8s.io
  scope: Cluster
  names: {kind: NodeResourceTopology, plural: noderesourcetopologies}
  versions:
  - {name: v1alpha2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
