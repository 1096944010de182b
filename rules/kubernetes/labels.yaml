# Node labels that Kubernetes, installers and clouds set.
apiVersion: preflight/v1
kind: RulePack
name: labels

labels:
- {key: kubernetes.io/hostname, wellKnown: true, setBy: the kubelet}
- {key: kubernetes.io/os, wellKnown: true, platform: true, values: &systems [linux, windows], setBy: the kubelet}
- key: kubernetes.io/arch
  wellKnown: true
  platform: true
  values: &architectures [amd64, arm64, arm, "386", ppc64le, s390x, riscv64, loong64, mips64le]
  setBy: the kubelet
- {key: beta.kubernetes.io/os, wellKnown: true, platform: true, values: *systems, replacedBy: kubernetes.io/os, setBy: the kubelet}
- key: beta.kubernetes.io/arch
  wellKnown: true
  platform: true
  values: *architectures
  replacedBy: kubernetes.io/arch
  setBy: the kubelet
- {key: node.kubernetes.io/windows-build, wellKnown: true, platform: true, setBy: the kubelet on Windows}
- key: [node.kubernetes.io/instance-type, topology.kubernetes.io/*]
  wellKnown: true
  setBy: &cloud the cloud provider, and often nobody on premises
- {key: beta.kubernetes.io/instance-type, wellKnown: true, replacedBy: node.kubernetes.io/instance-type, setBy: *cloud}
- {key: failure-domain.beta.kubernetes.io/zone, wellKnown: true, replacedBy: topology.kubernetes.io/zone, setBy: *cloud}
- {key: failure-domain.beta.kubernetes.io/region, wellKnown: true, replacedBy: topology.kubernetes.io/region, setBy: *cloud}
- key: node-role.kubernetes.io/control-plane
  wellKnown: true
  setBy: "the installer: empty with kubeadm, `true` with k0s, k3s and RKE2, so `operator: Exists` fits all"
- key: node-role.kubernetes.io/master
  replacedBy: node-role.kubernetes.io/control-plane
  setBy: some installers, but not by kubeadm since 1.24
- {key: node-role.kubernetes.io/*, setBy: "an administrator or the distribution, never by the kubelet"}
- key:
  - eks.amazonaws.com/*
  - cloud.google.com/*
  - iam.gke.io/*
  - kubernetes.azure.com/*
  - agentpool
  - karpenter.sh/*
  - karpenter.k8s.aws/*
  - doks.digitalocean.com/*
  - node.openshift.io/*
  wellKnown: true
  setBy: the cloud or distribution of that name
