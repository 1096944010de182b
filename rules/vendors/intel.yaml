# Intel's device plugins and their operator.
apiVersion: preflight/v1
kind: RulePack
name: intel
keywords: [intel-]

hardware:
- id: intel-gpu
  title: an Intel GPU
  pciVendor: "8086"
  pciClasses: ["0300", "0380"]
  labels: [intel.feature.node.kubernetes.io/gpu=true]
  resources: [gpu.intel.com/*]

components:
- id: intel-gpu-plugin
  title: Intel's GPU plugin
  match:
  - image: "*intel-gpu-plugin"
  hardware: intel-gpu
  mounts:
  - &sockets
    path: /var/lib/kubelet/device-plugins
    at: same
    writable: true
    why: it registers with the kubelet through a socket there
  - path: /dev/dri
    or: [/dev/dxg]
    at: same
    unless: &sees-devices
    - privileged: true
    why: it offers only the GPUs whose device files it sees
  - {path: /sys/class/drm, or: [/dev/dxg], at: same, need: usual, why: it finds the GPUs there}
  provides:
    resources: [gpu.intel.com/*]

- id: intel-npu-plugin
  title: Intel's NPU plugin
  match:
  - image: "*intel-npu-plugin"
  mounts:
  - *sockets
  - {path: /dev/accel, at: same, unless: *sees-devices, why: it offers only the NPUs whose device files it sees}
  - {path: /sys/class/accel, at: same, need: usual, why: it finds the NPUs there}
  provides:
    resources: [npu.intel.com/*]

- id: intel-qat-plugin
  title: Intel's QAT plugin
  match:
  - image: "*intel-qat-plugin"
  mounts:
  - *sockets
  - {path: /dev/vfio, at: same, need: usual, unless: *sees-devices, why: it hands out the device files there}
  - {path: /sys/bus/pci, at: same, need: usual, unless: *sees-devices, why: it binds virtual functions there}
  provides:
    resources: [qat.intel.com/*]

- id: intel-sgx-plugin
  title: Intel's SGX plugin
  match:
  - image: "*intel-sgx-plugin"
  mounts:
  - *sockets
  - {path: /dev/sgx_enclave, at: same, unless: *sees-devices, why: it offers nothing unless it sees this device}
  - {path: /dev/sgx_provision, at: same, unless: *sees-devices, why: it offers nothing unless it sees this device}
  provides:
    resources: [sgx.intel.com/*]

- id: intel-dsa-plugin
  title: Intel's DSA plugin
  match:
  - image: "*intel-dsa-plugin"
  mounts:
  - *sockets
  - path: /dev/dsa
    or: [/dev/vfio]
    at: same
    unless: *sees-devices
    why: it offers only the work queues whose device files it sees
  - {path: /sys/bus/dsa, or: [/sys/bus/pci], at: same, need: usual, why: it finds the work queues there}
  provides:
    resources: [dsa.intel.com/*]

- id: intel-other-plugin
  title: Intel's device plugin
  match:
  - image: ["*intel-iaa-plugin", "*intel-dlb-plugin", "*intel-fpga-plugin"]
  mounts: [*sockets]
  provides:
    resources: [iaa.intel.com/*, dlb.intel.com/*, fpga.intel.com/*]

- id: intel-device-plugins-operator
  title: Intel's device plugins operator
  match:
  - image: "*intel-deviceplugin-operator"
  spawns: {privilegedPods: true}
  provides:
    resources: ["*.intel.com/*"]

labels:
- key: [intel.feature.node.kubernetes.io/*, gpu.intel.com/*]
  setBy: Node Feature Discovery, and only once Intel's NodeFeatureRules are installed as well

apis:
- {group: [deviceplugin.intel.com, fpga.intel.com], installedBy: Intel's device plugins operator}
