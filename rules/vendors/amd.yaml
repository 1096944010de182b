# AMD GPUs: the ROCm device plugin, its node labeller and the GPU operator.
apiVersion: preflight/v1
kind: RulePack
name: amd
keywords: [rocm/]

hardware:
- id: amd-gpu
  title: an AMD GPU
  pciVendor: "1002"
  pciClasses: ["0300", "0380", "1200"]
  labels: [feature.node.kubernetes.io/amd-gpu=true, feature.node.kubernetes.io/amd-vgpu=true]
  resources: [amd.com/gpu]
  taints: [amd.com/gpu]

components:
- id: amd-device-plugin
  title: AMD's device plugin
  match:
  - image: "*rocm/k8s-device-plugin"
  unless:
  - tag: "*labeller*"
  - command: k8s-node-labeller
  hardware: amd-gpu
  mounts:
  - path: /var/lib/kubelet/device-plugins
    at: same
    writable: true
    why: it registers with the kubelet through a socket there
  - {path: /sys, at: same, need: usual, why: it finds the GPUs there}
  provides:
    resources: [amd.com/*]

- id: amd-node-labeller
  title: AMD's node labeller
  match:
  - {image: "*rocm/k8s-device-plugin", tag: "*labeller*"}
  - {image: "*rocm/*", command: k8s-node-labeller}
  hardware: amd-gpu
  mounts:
  - {path: /sys, at: same, need: usual, why: it finds the GPUs there}
  provides:
    labels:
    - {key: [amd.com/gpu.*, beta.amd.com/gpu.*], hardware: amd-gpu, conditional: true}

- id: amd-gpu-operator
  title: AMD's GPU operator
  match:
  - image: ["*rocm/gpu-operator", "*rocm/amd-gpu-operator"]
  unless:
  - kind: Job
  kubernetes: "1.29"
  crds:
  - {name: deviceconfigs.amd.com, kind: DeviceConfig, why: it is configured through them}
  spawns: {privilegedPods: true}
  provides:
    resources: [amd.com/*]

labels:
- key: [feature.node.kubernetes.io/amd-gpu, feature.node.kubernetes.io/amd-vgpu]
  setBy: Node Feature Discovery, from the NodeFeatureRule of AMD's GPU operator (a virtual GPU gets `amd-vgpu`, not `amd-gpu`)
- {key: [amd.com/gpu.*, beta.amd.com/gpu.*], setBy: AMD's node labeller}

apis:
- {group: amd.com, installedBy: AMD's GPU operator}
- {group: kmm.sigs.x-k8s.io, installedBy: "Kernel Module Management, which AMD's GPU operator bundles"}
