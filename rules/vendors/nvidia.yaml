# NVIDIA GPUs: the device plugin and its companions, the GPU operator, DCGM, DRA, and HAMi.
apiVersion: preflight/v1
kind: RulePack
name: nvidia
keywords: [nvidia, gpu-feature-discovery, mps-control-daemon, dcgm, hami]

hardware:
- id: nvidia-gpu
  title: an NVIDIA GPU
  pciVendor: "10de"
  pciClasses: ["0302", "0300"]
  labels:
  - nvidia.com/gpu.present=true
  - nvidia.com/gpu.product
  - cloud.google.com/gke-accelerator=nvidia-*
  # Instance types of AWS, Google Cloud and Azure. Azure's ND and NV also have AMD GPUs.
  - node.kubernetes.io/instance-type=p3*.*
  - node.kubernetes.io/instance-type=p4d*.*
  - node.kubernetes.io/instance-type=p5*.*
  - node.kubernetes.io/instance-type=p6*.*
  - node.kubernetes.io/instance-type=g4dn.*
  - node.kubernetes.io/instance-type=g5*.*
  - node.kubernetes.io/instance-type=g6*.*
  - node.kubernetes.io/instance-type=gr6*.*
  - node.kubernetes.io/instance-type=g7*.*
  - node.kubernetes.io/instance-type=a2-*gpu-*
  - node.kubernetes.io/instance-type=a3-*gpu-*
  - node.kubernetes.io/instance-type=a4*-highgpu-*
  - node.kubernetes.io/instance-type=g2-standard-*
  - node.kubernetes.io/instance-type=g4-standard-*
  - node.kubernetes.io/instance-type=Standard_NC*
  - node.kubernetes.io/instance-type=Standard_N*_A10*_v*
  - node.kubernetes.io/instance-type=Standard_ND*_H100_*
  - node.kubernetes.io/instance-type=Standard_ND*_H200_*
  - node.kubernetes.io/instance-type=Standard_ND*_GB*
  resources: [nvidia.com/gpu*, nvidia.com/mig-*]
  virtualResources: [nvidia.com/gpumem*, nvidia.com/gpucores, nvidia.com/priority]
  taints: [nvidia.com/gpu]

components:
- id: nvidia-device-plugin
  title: NVIDIA's device plugin
  match:
  - {image: "*nvidia/k8s-device-plugin", defaultCommand: true}
  - command: nvidia-device-plugin
  hardware: nvidia-gpu
  runtimeClass: &runtime
    name: nvidia
    distributions: [k3s, rke2]
    why: the NVIDIA runtime injects the driver, and it is not the default runtime there unless configured so
  mounts:
  - path: /var/lib/kubelet/device-plugins
    at: same
    writable: true
    why: it registers with the kubelet through a socket there
  provides:
    resources: [nvidia.com/*]

- id: nvidia-gpu-feature-discovery
  title: GPU Feature Discovery
  match:
  - command: gpu-feature-discovery
  - {image: "*nvidia/gpu-feature-discovery", defaultCommand: true}
  hardware: nvidia-gpu
  runtimeClass: *runtime
  mounts:
  - path: /etc/kubernetes/node-feature-discovery/features.d
    writable: true
    need: usual
    unless:
    - arg: "*use-node-feature-api*"
    - env: {USE_NODE_FEATURE_API: "true"}
    - env: {GFD_USE_NODE_FEATURE_API: "true"}
    why: it hands its labels to Node Feature Discovery as a file there
  crds:
  - name: nodefeatures.nfd.k8s-sigs.io
    kind: NodeFeature
    when:
    - env: {USE_NODE_FEATURE_API: "true"}
    - env: {GFD_USE_NODE_FEATURE_API: "true"}
    why: it hands its labels to Node Feature Discovery as such objects
  provides:
    labels:
    - key: &gfd-labels
      - nvidia.com/gpu.product
      - nvidia.com/gpu.count
      - nvidia.com/gpu.memory
      - nvidia.com/gpu.family
      - nvidia.com/gpu.machine
      - nvidia.com/gpu.replicas
      - nvidia.com/gpu.mode
      - nvidia.com/gpu.clique
      - nvidia.com/gpu.sharing-strategy
      - nvidia.com/gpu.compute.*
      - nvidia.com/cuda.*
      - nvidia.com/mig.*
      - nvidia.com/mig-*
      - nvidia.com/mps.capable
      - nvidia.com/vgpu.*
      through: nfd-master
      hardware: nvidia-gpu
      conditional: true

- id: nvidia-mps-control-daemon
  title: NVIDIA's MPS control daemon
  match:
  - command: mps-control-daemon
  idle: it runs only where GPUs are shared through MPS
  mounts:
  - path: /run/nvidia/mps
    need: usual
    why: it shares its pipes with the device plugin there

- id: nvidia-gpu-operator
  title: NVIDIA's GPU operator
  match:
  - {image: "*nvidia/gpu-operator", command: gpu-operator}
  - {image: "*nvidia/gpu-operator", defaultCommand: true}
  crds:
  - {name: clusterpolicies.nvidia.com, kind: ClusterPolicy, why: it is configured through one}
  - name: nvidiadrivers.nvidia.com
    kind: NVIDIADriver
    unless:
    - versionBelow: "23.9.0"
    why: it watches them from the start, whether or not they are used
  spawns:
    criticalPods: true
    privilegedPods: true
  provides:
    resources: [nvidia.com/*]
    objects: [RuntimeClass/nvidia*]
    labels:
    - key: [nvidia.com/gpu.present, nvidia.com/gpu.deploy.*]
      value: "true"
      nodes: any
      given: &pci-labels
      - feature.node.kubernetes.io/pci-10de.present=true
      - feature.node.kubernetes.io/pci-0302_10de.present=true
      - feature.node.kubernetes.io/pci-0300_10de.present=true
    - {key: *gfd-labels, nodes: any, given: *pci-labels, conditional: true}

- id: nvidia-gpu-operator-operand
  title: an operand of NVIDIA's GPU operator
  match:
  - nodeSelector: {nvidia.com/gpu.deploy.mig-manager: "true"}
  - nodeSelector: {nvidia.com/gpu.deploy.vgpu-manager: "true"}
  - nodeSelector: {nvidia.com/gpu.deploy.vgpu-device-manager: "true"}
  - nodeSelector: {nvidia.com/gpu.deploy.vfio-manager: "true"}
  - nodeSelector: {nvidia.com/gpu.deploy.sandbox-device-plugin: "true"}
  - nodeSelector: {nvidia.com/gpu.deploy.sandbox-validator: "true"}
  - nodeSelector: {nvidia.com/gpu.deploy.kata-manager: "true"}
  - nodeSelector: {nvidia.com/gpu.deploy.cc-manager: "true"}
  - nodeSelector: {nvidia.com/gpu.deploy.driver: "true"}
  idle: the operator switches it on node by node

- id: nvidia-dcgm-exporter
  title: the DCGM exporter
  match:
  - {image: "*dcgm-exporter", defaultCommand: true}
  - command: dcgm-exporter
  hardware: nvidia-gpu
  runtimeClass: *runtime
  mounts:
  - path: "{kubelet-root}/pod-resources"
    need: usual
    unless:
    - env: {DCGM_EXPORTER_KUBERNETES: "false"}
    why: it asks the kubelet there which pod holds which GPU

- id: nvidia-dra-kubelet-plugin
  title: NVIDIA's DRA driver
  match:
  - image: ["*dra-driver-nvidia-gpu", "*nvidia/k8s-dra-driver-gpu"]
    command: [gpu-kubelet-plugin, compute-domain-kubelet-plugin]
  hardware: nvidia-gpu
  kubernetes: "1.32"
  privileged: it prepares the GPU's device files
  mounts:
  - {path: "{kubelet-root}/plugins_registry", atEnv: KUBELET_REGISTRAR_DIRECTORY_PATH, writable: true, why: it registers with the kubelet through a socket there}
  - {path: "{kubelet-root}/plugins", atEnv: KUBELET_PLUGINS_DIRECTORY_PATH, writable: true, why: the kubelet calls it through a socket there}
  - {path: /var/run/cdi, or: [/etc/cdi], atEnv: CDI_ROOT, writable: true, why: it describes devices to the container runtime there}

- id: nvidia-dra-controller
  title: NVIDIA's compute domain controller
  match:
  - image: ["*dra-driver-nvidia-gpu", "*nvidia/k8s-dra-driver-gpu"]
    command: compute-domain-controller
  kubernetes: "1.32"
  crds:
  - {name: computedomains.resource.nvidia.com, kind: ComputeDomain, why: it watches them from the start}

- id: hami-scheduler
  title: HAMi's scheduler
  match:
  - {image: "*projecthami/hami", command: scheduler}
  provides:
    resources: [nvidia.com/*, huawei.com/*]

labels:
- key: nvidia.com/gpu.present
  setBy: NVIDIA's GPU operator, or an administrator
- {key: nvidia.com/gpu.deploy.*, setBy: NVIDIA's GPU operator}
- {key: [nvidia.com/gpu.*, nvidia.com/cuda.*, nvidia.com/mig*, nvidia.com/mps.*], setBy: GPU Feature Discovery}
- {key: gpu, setBy: "an administrator, by hand"}

apis:
- {group: nvidia.com, installedBy: NVIDIA's GPU operator}
- {group: resource.nvidia.com, installedBy: NVIDIA's DRA driver}
