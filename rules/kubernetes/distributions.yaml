# Where distributions and container runtimes keep things. A node may match several entries;
# for each place, the first that names it decides.
apiVersion: preflight/v1
kind: RulePack
name: distributions

places:
- id: kubelet-root
  title: the kubelet's folder
  # Other programs keep their own files under a kubelet's folder; these are the kubelet's.
  contents: [pods, plugins, plugins_registry, pod-resources, config.yaml]
  markers: [plugins_registry, pod-resources]
- id: device-plugins
  title: the device plugin sockets
  fixed: true
- id: runtime-socket
  title: the container runtime's socket
  socket: true
- id: cni-config
  title: the CNI configuration
- id: cni-binaries
  title: the CNI programs
- id: nvidia-driver
  title: a driver that NVIDIA's operator or the cloud installs

distributions:
- id: k3s-containerd
  title: k3s
  match: [{runtime: "containerd://*-k3s*", kubeletVersion: "*+k3s*"}]
  paths:
  - {place: runtime-socket, path: /run/k3s/containerd/containerd.sock, exclusive: true}

- id: rke2-containerd
  title: RKE2
  match: [{runtime: "containerd://*-k3s*"}]
  paths:
  - {place: runtime-socket, path: /run/k3s/containerd/containerd.sock, exclusive: true}

- id: cri-o
  title: CRI-O
  match: [{runtime: "cri-o://*"}]
  paths:
  - {place: runtime-socket, path: /run/crio/crio.sock, usually: true}

- id: docker
  title: Docker
  match: [{runtime: "docker://*"}]
  paths:
  - place: runtime-socket
    path: [/run/docker.sock, /run/cri-dockerd.sock, /run/dockershim.sock, /run/containerd/containerd.sock]
    usually: true
    sideBySide: true

- id: k3s-early
  title: early k3s
  match: [{kubeletVersion: ["v1.13.*-k3s*", "v1.14.*-k3s*", "v1.15.*-k3s*"]}]
  paths:
  # Old charts and guides still name this folder.
  - {place: kubelet-root, path: /var/lib/rancher/k3s/agent/kubelet, usually: true}

- id: k3s
  title: k3s
  match: [{kubeletVersion: "*+k3s*"}]
  paths:
  - {place: kubelet-root, path: /var/lib/kubelet, usually: true}
  - {place: runtime-socket, path: /run/k3s/containerd/containerd.sock, usually: true, exclusive: true}
  - {place: cni-config, path: /var/lib/rancher/k3s/agent/etc/cni/net.d, usually: true, exclusive: true, ownNetwork: true}
  - {place: cni-binaries, path: [/var/lib/rancher/k3s/data/cni, /var/lib/rancher/k3s/data/current/bin], usually: true, exclusive: true, ownNetwork: true}

- id: rke2
  title: RKE2
  match: [{kubeletVersion: "*+rke2r*"}]
  paths:
  - {place: runtime-socket, path: /run/k3s/containerd/containerd.sock, usually: true, exclusive: true}
  podSecurity:
    enforce: restricted
    exempt: [kube-system, compliance-operator-system, tigera-operator]
    condition: when it runs with a CIS profile

- id: k0s
  title: k0s
  match: [{kubeletVersion: "*+k0s*"}]
  paths:
  - {place: kubelet-root, path: /var/lib/k0s/kubelet, usually: true, exclusive: true}
  - {place: device-plugins, path: /var/lib/kubelet/device-plugins}
  - {place: runtime-socket, path: /run/k0s/containerd.sock, usually: true, exclusive: true}

- id: microk8s
  title: MicroK8s
  match: [{label: microk8s.io/cluster=true}]
  paths:
  # /var/lib/kubelet is a link to this folder, unless it existed before MicroK8s did.
  - {place: kubelet-root, path: /var/snap/microk8s/common/var/lib/kubelet, usually: true, exclusive: true}
  - place: device-plugins
    path: [/var/lib/kubelet/device-plugins, /var/snap/microk8s/common/var/lib/kubelet/device-plugins]
    usually: true
  - {place: runtime-socket, path: /var/snap/microk8s/common/run/containerd.sock, exclusive: true}
  - {place: cni-config, path: /var/snap/microk8s/current/args/cni-network, usually: true, exclusive: true}
  - {place: cni-binaries, path: /var/snap/microk8s/current/opt/cni/bin, usually: true, exclusive: true}

- id: talos
  title: Talos
  match: [{osImage: "Talos (*"}]
  paths:
  - {place: kubelet-root, path: /var/lib/kubelet}
  - {place: runtime-socket, path: /run/containerd/containerd.sock}
  writable: [/var, /run, /tmp, /dev, /proc, /sys, /system, /opt, /etc/cni, /etc/kubernetes, /usr/libexec/kubernetes]
  podSecurity: {enforce: baseline, exempt: [kube-system]}

- id: openshift
  title: OpenShift
  match: [{label: node.openshift.io/os_id}]
  groups: [config.openshift.io, operator.openshift.io]
  paths:
  - {place: cni-config, path: [/etc/kubernetes/cni/net.d, /run/multus/cni/net.d], usually: true}
  - {place: cni-binaries, path: /var/lib/cni/bin, usually: true}
  completesSecurityContext: true
  securityConstraints:
    group: security.openshift.io
    kind: SecurityContextConstraints
    plural: securitycontextconstraints
    exempt: [default, kube-public, kube-system, openshift, openshift-infra, openshift-node]
    runLevelLabel: openshift.io/run-level
    builtIn:  # those that allow something of the host, the narrowest first
      hostnetwork-v2: {allowHostNetwork: true}
      hostnetwork: {allowHostNetwork: true}
      hostmount-anyuid: {allowHostDirVolumePlugin: true}
      hostmount-anyuid-v2: {allowHostDirVolumePlugin: true}
      hostaccess: {allowHostDirVolumePlugin: true, allowHostNetwork: true, allowHostPID: true, allowHostIPC: true}
      privileged: {allowPrivilegedContainer: true, allowHostDirVolumePlugin: true, allowHostNetwork: true, allowHostPID: true, allowHostIPC: true}
      node-exporter: {allowPrivilegedContainer: true, allowHostDirVolumePlugin: true, allowHostNetwork: true, allowHostPID: true}
  readOnly: [/usr/bin, /usr/sbin, /usr/lib, /usr/lib64, /usr/libexec, /usr/share]

- id: coreos
  title: CoreOS
  match: [{osImage: ["Red Hat Enterprise Linux CoreOS*", "Fedora CoreOS*"]}]
  writable: [/var, /run, /tmp, /dev, /proc, /sys, /etc, /home, /root, /mnt, /media, /opt, /srv, /usr/local]

- id: flatcar
  title: Flatcar
  match: [{osImage: "Flatcar*"}]
  readOnly: [/usr]

- id: bottlerocket
  title: Bottlerocket
  match: [{osImage: "Bottlerocket*"}]
  writable: [/var, /run, /tmp, /dev, /proc, /sys, /etc, /local, /mnt, /media, /opt]

- id: gke-cos
  title: GKE's Container-Optimized OS
  match: [{osImage: "Container-Optimized OS*"}]
  writable: [/var, /run, /tmp, /dev, /proc, /sys, /etc, /home, /mnt, /media, /opt/containerd]

- id: gke
  title: GKE
  match: [{kubeletVersion: "*-gke.*"}]
  paths:
  - {place: cni-binaries, path: /home/kubernetes/bin, usually: true}
  - {place: nvidia-driver, path: [/home/kubernetes/bin/nvidia, /run/nvidia/driver], usually: true}
  criticalPodsNeedQuota: true
  toleratesExtendedResources: true

- id: gke-autopilot
  title: GKE Autopilot
  match: [{kubeletVersion: "*-gke.*", label: kubernetes.io/hostname=gk3-*}]
  addsNodes: true

- id: eks
  title: EKS
  match: [{kubeletVersion: "*-eks-*"}]
  toleratesExtendedResources: true

- id: aks
  title: AKS
  match: [{label: kubernetes.azure.com/*}]
  toleratesExtendedResources: true

- id: karpenter
  title: Karpenter
  match: [{label: karpenter.sh/*}]
  groups: [karpenter.sh]
  addsNodes: true

- id: standard
  title: a standard node
  paths:
  - {place: kubelet-root, path: /var/lib/kubelet, usually: true}
  - {place: device-plugins, path: /var/lib/kubelet/device-plugins, usually: true}
  - {place: runtime-socket, path: /run/containerd/containerd.sock, usually: true}
  - {place: cni-config, path: /etc/cni/net.d, usually: true}
  - {place: cni-binaries, path: /opt/cni/bin, usually: true}
  - {place: nvidia-driver, path: /run/nvidia/driver, usually: true}
