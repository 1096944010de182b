# The network plugin of EKS.
apiVersion: preflight/v1
kind: RulePack
name: aws-vpc-cni
keywords: [amazon-k8s-cni]

components:
- id: aws-node
  title: the Amazon VPC CNI
  match:
  - {image: "*amazon-k8s-cni", kind: DaemonSet}
  hostNetwork: it sets up the host's network interfaces and routes
  everyNode: a node without it has no network for pods
  mounts:
  - {path: "{cni-config}", writable: true, why: the container runtime finds a network plugin by its configuration there}
  - {path: "{cni-binaries}", writable: true, why: the container runtime runs network plugins from there}
  - {path: /run/aws-node, at: same, writable: true, need: usual, unless: [{versionBelow: "1.7"}], why: it keeps its record of the addresses in use there}
  permissions:
  - {verbs: get, resources: nodes, unless: [{versionBelow: "1.18"}], why: it reads its own node when it starts}
