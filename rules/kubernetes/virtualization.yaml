# Signs that a node is, or is not, a virtual machine. The first that matches decides.
apiVersion: preflight/v1
kind: RulePack
name: virtualization

virtualization:
- {answer: none, match: [{dmi: Amazon EC2*, product: ["*.metal", "*.metal-*"]}]}
- {answer: amazon, match: [{dmi: Amazon EC2*}]}
- {answer: kvm, match: [{dmi: [KVM*, OpenStack*, KubeVirt*]}]}
- {answer: qemu, match: [{dmi: QEMU*}]}
- {answer: vmware, match: [{dmi: [VMware*, VMW*]}]}
- {answer: oracle, match: [{dmi: [innotek GmbH*, VirtualBox*]}]}
- {answer: xen, match: [{dmi: Xen*}]}
- {answer: bochs, match: [{dmi: Bochs*}]}
- {answer: parallels, match: [{dmi: Parallels*}]}
- {answer: bhyve, match: [{dmi: BHYVE*}]}
- {answer: microsoft, match: [{dmi: Hyper-V*}]}
- {answer: apple, match: [{dmi: Apple Virtualization*}]}
- {answer: none, match: [{providerID: "gce://*", label: node.kubernetes.io/instance-type=*-metal}]}
- {answer: google, match: [{dmi: Google Compute Engine*}]}
- {answer: vm, match: [{label: feature.node.kubernetes.io/cpu-cpuid.HYPERVISOR=true}]}
# NFD takes this label from an x86 flag, so an arm64 VM says `none` too.
- {answer: none, match: [{label: feature.node.kubernetes.io/cpu-model.hypervisor=none, architecture: amd64}]}
- answer: vm
  match: [{label: feature.node.kubernetes.io/cpu-model.hypervisor}]
  unless: [{label: [feature.node.kubernetes.io/cpu-model.hypervisor=none, feature.node.kubernetes.io/cpu-model.hypervisor=unknown, feature.node.kubernetes.io/cpu-model.hypervisor=]}]
- {answer: none, match: [{providerID: ["hrobot://*", "hcloud://bm-*"]}]}
- {answer: vm, match: [{providerID: "hcloud://*"}]}
- answer: none
  unconfirmed: true
  match:
  - providerID: ["equinixmetal://*", "metal3://*"]
  - label: [node.kubernetes.io/instance-type=*metal*, node.kubernetes.io/instance-type=BM.*]
- answer: vm
  unconfirmed: true
  match:
  - providerID: ["aws://*", "gce://*", "azure://*", "vsphere://*", "openstack://*", "digitalocean://*", "linode://*", "nutanix://*"]
