# GPU and NPU stacks, and Node Feature Discovery, on which they rely.
apiVersion: preflight/v1
kind: RulePack
name: symptoms-accelerators

symptoms:
- match:
  - 'get card list failed for init'
  - 'get chip info failed, no card found'
  cause: >-
    the Ascend driver's library sees no card from inside the container; on a virtual machine, the
    usual cause is an image without /usr/bin/systemd-detect-virt
  help: >-
    on a VM, install systemd in the image; else check that `npu-smi info` works on the node, and
    that the pod is privileged and mounts /usr/local/Ascend/driver
  fields: [image]
  confirm: check --installed -A --pull
- match:
  - 'libdcmi.so: cannot open shared object file'
  - 'cannot found valid driver lib'
  cause: the Ascend driver's libraries are not in the container
  help: >-
    install the driver on the node, mount /usr/local/Ascend/driver at the same path, and keep its
    lib64 folders in LD_LIBRARY_PATH
  fields: [volumeMounts]
- match:
  - 'could not load NVML library'
  - 'Incompatible strategy detected auto'
  - 'Failed to initialize NVML: ERROR_LIBRARY_NOT_FOUND'
  - 'Incompatible platform detected'
  cause: >-
    NVIDIA's libraries are not in the container: it does not run under the NVIDIA runtime, or the
    node has no GPU or no driver
  help: >-
    install the container toolkit, and make `nvidia` the default runtime or set `runtimeClassName:
    nvidia`; keep the pod off nodes without a GPU
  fields: [runtimeClassName, image]
- match: 'driver/library version mismatch'
  cause: >-
    the loaded NVIDIA kernel module is of another version than the libraries, as after an upgrade
  help: >-
    restart the node; if it has a driver of its own, set the operator's `driver.enabled=false`
- match:
  - 'nvidia-container-cli*load library failed'
  - 'nvml error: driver not loaded'
  - 'couldn''t communicate with the NVIDIA driver'
  cause: the NVIDIA driver is not installed or not loaded on the node
  help: make `nvidia-smi` work on the node, or diagnose the log of the driver's pod
  confirm: facts --host
- match: 'Could not resolve Linux kernel version'
  cause: >-
    the NVIDIA driver's pod finds no headers for the node's kernel in the package repositories
  help: >-
    upgrade the node to a kernel that they still carry, give the pod a way to reach them, or use a
    precompiled driver
- match: 'Failed to initialize NVML: Unknown Error'
  cause: the container has lost its GPUs, as happens when systemd reloads and manages the cgroups
  help: >-
    restart the pod; to prevent it, use CDI, or create the /dev/char links with `nvidia-ctk system
    create-dev-char-symlinks`
- match: 'unresolvable CDI devices {device}'
  cause: 'no CDI specification on the node describes `{device}`'
  help: generate one (`nvidia-ctk cdi generate`), and see that the runtime reads its folder
- match: 'unsatisfied condition: cuda>={version}'
  cause: 'the image needs CUDA {version}, which is newer than the node''s driver'
  help: upgrade the driver, or use an older image
  fields: [image]
- match: 'could not find the requested resource ({verb} noderesourcetopologies'
  cause: the CRD of NodeResourceTopology is not installed, and NFD's topology updater needs it
  help: set `topologyUpdater.createCRDs=true` in NFD's chart, or install the CRD
- match: 'could not find the requested resource ({verb} nodefeature'
  cause: NFD's CRDs are missing or older than NFD; Helm does not install `crds/` on an upgrade
  help: apply the files in the chart's `crds/` folder
