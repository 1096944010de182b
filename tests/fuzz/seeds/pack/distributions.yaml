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
  title: NVIDIA's driver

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

- id: k3s
  title: k3s
  match: [{kubeletVersion: "*+k3s*"}]
  paths:
  - {place: kubelet-root, path: /var/lib/kubelet, usually: true}
  - {place: runtime-socket, path: /run/k3s/containerd/containerd.sock, usually: true, exclusive: true}
  # With its own flannel switched off, k3s reads the standard CNI folders.
