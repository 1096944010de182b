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
  foreseenBy: [vm-image-lacks-systemd, missing-host-mount, missing-privilege]
- match:
  - 'libdcmi.so: cannot open shared object file'
  - 'cannot found valid driver lib'
  cause: the Ascend driver's libraries are not in the container
  help: >-
    install the driver on the node, mount /usr/local/Ascend/driver at the same path, and keep its
    lib64 folders in LD_LIBRARY_PATH
  fields: [volumeMounts]
  foreseenBy: [missing-host-mount]
- match:
  - 'could not load NVML library'
  - 'Incompatible strategy detected auto'
  - 'Failed to initialize NVML: ERROR_LIBRARY_NOT_FOUND'
  - 'Incompatible platform detected'
  - 'nvidia-smi: executable file not found'
  - 'libnvidia-ml.so.1: cannot open shared object file'
  unless: 'load library failed: libnvidia-ml'
  cause: >-
    NVIDIA's libraries are not in the container: it does not run under the NVIDIA runtime, or the
    node has no GPU or no driver
  help: >-
    install the container toolkit, and make `nvidia` the default runtime or set `runtimeClassName:
    nvidia`; keep the pod off nodes without a GPU
  fields: [runtimeClassName, image]
  foreseenBy: [missing-runtime-class]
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
  confirm: facts --host --path /sys/module/nvidia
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
  foreseenBy: [missing-crd]
- match: 'could not find the requested resource ({verb} nodefeature'
  cause: NFD's CRDs are missing or older than NFD; Helm does not install `crds/` on an upgrade
  help: apply the files in the chart's `crds/` folder
  foreseenBy: [missing-crd]
- match:
  - 'Could not register device plugin'
  - 'error registering with device plugin manager'
  - 'failed to dial device plugin'
  cause: the device plugin and the kubelet do not reach each other's sockets
  help: >-
    mount the kubelet's own device-plugins folder, and under SELinux run the plugin privileged
  fields: [hostPath]
  confirm: facts --host
- match: 'No devices found. Waiting indefinitely'
  level: general
  cause: NVIDIA's device plugin sees no GPU
  help: >-
    run it under the NVIDIA runtime, and keep it off nodes without a GPU
  fields: [runtimeClassName, image]
- match:
  - 'Unable to load the kernel module nvidia.ko'
  - 'could not insert nvidia: No such device'
  cause: >-
    the kernel refuses NVIDIA's module: nouveau or vfio holds the GPU, or this driver does not
    support it
  help: '`dmesg` on the node says which; blacklist nouveau, or choose another driver branch'
  confirm: facts --host --path /sys/module/nouveau
- match: 'Could not unload NVIDIA driver kernel modules, driver is in use'
  cause: the node already runs an NVIDIA driver that is in use
  help: set the operator's `driver.enabled=false` if it is the node's own; else drain the node
  confirm: facts --host --path /sys/module/nvidia
- match: 'system not yet initialized'
  given:
  - 'cuda'
  - 'nvidia'
  cause: the GPUs are joined by NVSwitches, and NVIDIA's fabric manager does not run
  help: install nvidia-fabricmanager in the driver's version, and start it
- match: 'driver version is insufficient for CUDA runtime version'
  cause: the node's NVIDIA driver is older than the image's CUDA, or is not in the container at all
  help: upgrade the driver or use an older image, and see that the pod has the NVIDIA runtime
  fields: [image]
- match: 'nvidia-container-cli*driver rpc error: timed out'
  cause: the NVIDIA driver does not answer in time
  help: run nvidia-persistenced on the node, and look for `Xid` in `dmesg`
- match: 'Error watching fields: '
  given:
  - 'Profiling'
  - 'module of DCGM'
  cause: dcgm-exporter is asked for profiling metrics that it cannot get from this GPU
  help: take the DCGM_FI_PROF_ fields out of its metrics file, and run only one exporter on a node
  fields: [args]
- match: 'Error starting nv-hostengine'
  level: broad
  cause: dcgm-exporter cannot use NVIDIA's libraries, most often as it lacks the NVIDIA runtime
  help: 'set `runtimeClassName: nvidia`, and keep it off nodes without a GPU'
  fields: [runtimeClassName, image]
- match: 'NFD labels missing in the cluster'
  cause: no node has Node Feature Discovery's labels, by which the GPU operator finds GPUs
  help: set `nfd.enabled=true`, or find out why its workers do not run
- match: 'dcmi init*failed, error code: {code}'
  level: broad
  cause: 'the Ascend driver''s library does not start in the container, with code {code}'
  help: >-
    check that `npu-smi info` works on the node, that the pod is privileged, and that no other
    container holds the cards
  fields: [securityContext]
- match: 'nvidia-container-cli*ldcache error'
  cause: NVIDIA's runtime cannot run `ldconfig` for the container
  help: >-
    set `ldconfig` in the toolkit's config.toml to the node's real program (`@/sbin/ldconfig.real` on
    older Ubuntu), or use CDI; after `signal 9`, raise the memory limit
  confirm: facts --host --path /sbin/ldconfig --path /sbin/ldconfig.real
- match: 'nvidia-container-cli*device error: *unknown device'
  cause: NVIDIA_VISIBLE_DEVICES names a GPU that the node does not have
  help: leave that variable to the device plugin, and restart the plugin after a change of MIG devices
  fields: [env]
- match: 'nvidia-container-cli*mount error: file creation failed: *file exists'
  cause: the image has its own copy of a driver file that NVIDIA's runtime mounts
  help: build the image without the driver, and not under the NVIDIA runtime
  fields: [image]
- match: 'nvidia-container-cli*failed to add device rules'
  cause: NVIDIA's runtime cannot change the container's cgroup, as in LXC or with `bpf_jit_harden=2`
  help: use CDI; in LXC, set `no-cgroups = true` in the toolkit's config.toml
- match: 'fork/exec {folder}/nvidia-container-runtime: no such file or directory'
  cause: 'the node''s runtime is configured for NVIDIA''s, which is not in `{folder}`'
  help: install the container toolkit, or correct `BinaryName` in containerd's configuration
  confirm: 'facts --host --path {folder}/nvidia-container-runtime'
- match: 'no runtime binary found from candidate list'
  cause: NVIDIA's runtime finds no runc or crun to hand the container to
  help: add the path of the distribution's runc to `runtimes` in the toolkit's config.toml
  confirm: facts --host
- match: 'unable to restart containerd*unable to dial'
  cause: the toolkit's pod is given another socket than the node's containerd has
  help: set CONTAINERD_SOCKET and CONTAINERD_CONFIG in `toolkit.env` to the distribution's
  fields: [env]
  confirm: facts --host
- match: 'Failed to initialize NVML: Insufficient Permissions'
  cause: the container may not open the GPU's device files, most often under SELinux
  help: 'run it with `seLinuxOptions.type: spc_t`, or privileged'
  fields: [securityContext]
- match: 'Failed to create symlinks under /dev/char'
  cause: the GPU operator's validator cannot make the GPUs' links in the node's /dev/char
  help: >-
    see that the driver is loaded; to do without the links, set DISABLE_DEV_CHAR_SYMLINK_CREATION in
    `validator.driver.env`
  fields: [env]
- match: 'failed to validate the driver, retrying'
  level: state
  cause: the GPU operator's validator waits for the driver, which is normal while that is built
  help: diagnose the log of the driver's pod; with a driver of the node's own, run `nvidia-smi` there
- match: 'GPU resources are not discovered by the node'
  level: broad
  cause: the node offers no `nvidia.com/gpu`
  help: diagnose the log of the device plugin's pod on that node
- match:
  - 'failed to reach RHEL package repositories'
  - 'RHEL entitlement may be improperly deployed'
  - 'ERROR: Failed to update package cache'
  cause: the NVIDIA driver's pod cannot use the package repositories that it builds from
  help: give it a proxy or `driver.repoConfig`, on RHEL a subscription, or use a precompiled driver
- match:
  - 'has no MIG devices configured'
  - 'device with migEnabled=true was not configured correctly'
  cause: a GPU is in MIG mode, and is not divided into MIG devices
  help: create them, as the node's label `nvidia.com/mig.config` does, or switch MIG off
- match:
  - 'must be configured with the same migEnabled value'
  - 'more than one MIG device type present on node'
  cause: the MIG strategy is `single`, and the node's GPUs are not divided alike
  help: use the strategy `mixed`
  fields: [env, args]
- match:
  - 'no config was set, no default was provided'
  - 'specified config {name} does not exist'
  cause: the device plugin's ConfigMap has no entry for this node
  help: name one of its keys in `config.default`, or in the label `nvidia.com/device-plugin.config`
  fields: [configMap]
- match: 'CDI --device-list-strategy options are only supported on NVML-based systems'
  cause: the device plugin is set to use CDI, and finds no NVIDIA driver
  help: run it under the NVIDIA runtime, or set `nvidiaDriverRoot` to where the driver is
  fields: [runtimeClassName, env]
- match: 'XidCriticalError: Xid={code} on Device'
  cause: 'the driver reports the error Xid {code}, so the device plugin has withdrawn a GPU'
  help: look that number up in NVIDIA's list, reset the GPU or the node, and restart the plugin
- match:
  - 'failed to get kubelet config from configz endpoint'
  - 'failed to get PodResource Client'
  level: broad
  cause: NFD's topology updater cannot ask the node's kubelet
  help: >-
    set `topologyUpdater.kubeletConfigPath` and `kubeletPodResourcesSockPath` to the distribution's
  fields: [hostPath]
  confirm: facts --host
- match: 'Could not get any nodes to match nvidia.com/gpu.present label'
  cause: the GPU operator sees no GPU node; it goes by the labels of Node Feature Discovery
  help: run Node Feature Discovery on the GPU nodes, with the chart's `nfd.enabled` or on its own

recoveries:
- failure: 'Could not register device plugin'
  success: 'Registered device plugin'
- failure: 'failed to validate the driver'
  success: 'creating symlinks under /dev/char'
