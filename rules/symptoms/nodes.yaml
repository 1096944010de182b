# Why a node's own kubelet or containerd does not start, often after an install has changed its settings.
apiVersion: preflight/v1
kind: RulePack
name: symptoms-nodes

symptoms:
- match: 'running with swap on is not supported'
  cause: the node has swap, and the kubelet is set to refuse that
  help: 'run `swapoff -a` and take it out of /etc/fstab, or set `failSwapOn: false`'
  confirm: facts --host
- match: 'configured to not run on a host using cgroup v1'
  cause: the node uses cgroup v1, and the kubelet is set to refuse that
  help: 'boot it with cgroup v2, or set `failCgroupV1: false`'
  confirm: facts --host --path /sys/fs/cgroup/cgroup.controllers
- match: 'expected cgroupsPath to be of format slice:prefix:name'
  cause: the runtime uses systemd's cgroup driver, and the kubelet does not
  help: 'set the kubelet''s `cgroupDriver: systemd`, or make `SystemdCgroup` of this runtime agree with it'
  confirm: facts --host
- match: 'invalid kernel flag: {name}, expected value: {value}'
  cause: 'the kubelet has `protectKernelDefaults`, and the sysctl `{name}` is not {value}'
  help: set it in /etc/sysctl.d
  confirm: 'facts --host --path /proc/sys/{name}'
- match: 'labels specified with --node-labels'
  cause: the kubelet may not give its own node a label such as `node-role.kubernetes.io/worker`
  help: take it out of `--node-labels`, and set it with `kubectl label`
  confirm: facts
- match:
  - 'containerd: failed to load TOML'
  - 'expected containerd config version equal to or less than'
  - 'invalid disabled plugin URI'
  - 'mirrors cannot be set when config_path is provided'
  - 'no corresponding runtime configured in containerd.runtimes'
  cause: containerd refuses its configuration
  help: correct config.toml or a file that it imports; `containerd config dump` tries them
  confirm: facts --host
- match: 'does not support d_type'
  cause: the runtime's folder is on a file system that overlayfs cannot use
  help: move it, or make that XFS anew with `ftype=1`
  confirm: facts --host
