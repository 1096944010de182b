# What any program says when its node lacks something, and the agents that run on every node.
apiVersion: preflight/v1
kind: RulePack
name: symptoms-host

symptoms:
- match:
  - 'listen tcp*:{port}: bind: address already in use'
  - 'listen udp*:{port}: bind: address already in use'
  cause: 'the port {port} is taken; with `hostNetwork`, by another program on the node'
  help: change the port, or remove the other program, such as a second node-exporter
  fields: [ports, hostNetwork]
  foreseenBy: [host-port-taken, port-opened-twice]
- match:
  - 'fsnotify watcher: too many open files'
  - 'inotify*too many open files'
  - 'could not initialize inotify handler'
  - 'failed to create FS watcher*too many open files'
  cause: the node has run out of inotify instances
  help: raise the sysctl `fs.inotify.max_user_instances` on the node
- match: 'Module {name} not found in directory'
  unless: 'WARNING: Module'
  cause: >-
    the kernel module `{name}` is not in /lib/modules: the node lacks it, or the pod does not mount
    that folder
  help: install the node's package of extra modules, and mount /lib/modules
  fields: [volumeMounts]
  confirm: 'facts --host --path /sys/module/{name}'
- match:
  - 'Your kernel headers for kernel {version} cannot be found'
  - 'lib/modules/{version}/build: No such file or directory'
  cause: 'a driver must be built, and the node has no headers for its kernel {version}'
  help: install the kernel's headers on the node
  confirm: 'facts --host --path /lib/modules/{version}/build'
- match: 'dial unix {socket}: connect: no such file or directory'
  level: general
  cause: >-
    there is no socket `{socket}`: its program does not run, or this distribution keeps it
    elsewhere
  help: start that program, or point the hostPath volume at the folder that the node has
  fields: [hostPath]
  confirm: facts --host
- match: 'Unsupported system page size'
  cause: the image's memory allocator is built for smaller pages than this node's kernel has
  help: use a newer image, or a kernel with 4 KiB pages
  fields: [image]
- match: 'read error, check permissions: {path}'
  cause: >-
    Fluent Bit can read nothing at `{path}`: nothing matches, the folder is not mounted, or its
    user may not read it
  help: mount /var/log and the folder that its links lead to, and run as root
  fields: [volumeMounts]
  foreseenBy: [missing-host-mount]
- match: 'failed to stat the log path {path}'
  cause: 'node-problem-detector finds no journal at `{path}`'
  help: >-
    point `logPath` and the mount at the node's journal: /run/log/journal where it is not
    persistent
  fields: [volumeMounts]
  confirm: facts --host --path /var/log/journal
- match: 'failed to create kmsg parser'
  cause: node-problem-detector cannot open /dev/kmsg
  help: mount /dev/kmsg, and run it privileged
  fields: [securityContext, volumeMounts]
  foreseenBy: [missing-host-mount, missing-privilege]
- match: 'error opening device {device}*Make sure you have root credentials'
  cause: Falco's kernel module is not loaded on the node
  help: see why the driver loader failed, or set `driver.kind=modern_ebpf` on a kernel from 5.8
- match: 'Initialization issues during scap_init'
  level: broad
  cause: Falco's driver cannot start on this kernel, or lacks privileges
  help: >-
    use a Falco release that knows the kernel, try another `driver.kind`, and run it privileged
  fields: [securityContext]
- match: 'KURED_NODE_ID environment variable required'
  cause: kured does not know its node
  help: set KURED_NODE_ID from `spec.nodeName`
  fields: [env]
- match: 'Error invoking sentinel command'
  cause: kured cannot run its test on the host
  help: give it `hostPID` and privileges, and a sentinel command that the host has
  fields: [hostPID, securityContext]
- match: 'Insufficient devices.kubevirt.io/kvm'
  cause: >-
    no node offers /dev/kvm: virtualisation is off or not nested, or virt-handler does not run
  help: 'enable (nested) virtualisation, or set KubeVirt''s `useEmulation: true`'
  fields: [resources]
  confirm: facts --host --path /dev/kvm
  foreseenBy: [unschedulable-pod]
- match: 'Bad return status for module build on kernel: {version}'
  cause: 'a driver does not build for the kernel {version}'
  help: use a release of the driver that supports this kernel; its make.log has the compiler's error
- match:
  - 'Key was rejected by service'
  - 'Required key not available'
  given:
  - 'modprobe'
  - 'insmod'
  - 'module'
  cause: the kernel takes only signed modules, as under Secure Boot
  help: use a signed module, enrol its key, or switch Secure Boot off
- match:
  - 'failed to find valid kernel BTF'
  - 'no BTF found for kernel version'
  - 'kernel BTF is missing at'
  - 'BTF search failed'
  cause: the program needs the kernel's type information (BTF), and finds none
  help: use a kernel with CONFIG_DEBUG_INFO_BTF, or give the program a BTF file for this one
  confirm: facts --host --path /sys/kernel/btf/vmlinux
- match:
  - 'operation not permitted (MEMLOCK may be too low'
  - 'failed to set memlock rlimit: operation not permitted'
  - 'bpf_object__probe_loading():Operation not permitted'
  cause: the container may not load eBPF programs
  help: run it privileged, or with the capabilities BPF, PERFMON and SYS_RESOURCE
  fields: [capabilities, securityContext]
- match: 'neither debugfs nor tracefs are mounted'
  cause: the container does not see the kernel's tracing file system
  help: mount the node's /sys/kernel/tracing or /sys/kernel/debug
  fields: [volumeMounts]
  confirm: facts --host --path /sys/kernel/tracing/events
- match: 'not supported (requires >= {version})'
  level: general
  cause: 'the program needs an eBPF feature of Linux {version}, and the node''s kernel lacks it'
  help: upgrade the kernel, or use an older release of the program
- match: 'mountpoint for {controller} not found'
  given: 'manager: mountpoint for'
  cause: >-
    cAdvisor finds no cgroup controller `{controller}`; an old image fails so on a node with cgroup
    v2
  help: use a current image, and mount /sys
  fields: [image]
  confirm: facts --host --path /sys/fs/cgroup/cgroup.controllers
- match: 'Cannot connect to the Docker daemon at'
  level: general
  cause: no Docker answers on that socket; most nodes run containerd or CRI-O instead
  help: set the program to the node's runtime and socket
  fields: [hostPath]
  confirm: facts --host
- match: 'unknown service runtime.{version}.{service}'
  cause: >-
    the runtime at that socket does not serve CRI {version}: it is not the kubelet's runtime, its CRI
    plugin is off, or it is of another age than the program
  help: use the kubelet's socket, and a release of the program that fits the runtime
  fields: [hostPath]
  confirm: facts --host
- match: '/var/log/* unreadable. It is excluded'
  cause: Fluentd cannot read the logs, or the folder that their links lead to
  help: mount /var/log/pods and the runtime's folder for containers, and run as root
  fields: [volumeMounts]
- match:
  - 'Unable to load the falco eBPF probe'
  - 'Unable to find a prebuilt falco'
  level: broad
  cause: Falco has no ready-made driver for the node's kernel
  help: set `driver.kind=modern_ebpf` on a kernel from 5.8, or install the kernel's headers
- match: 'no RAPL zones found'
  cause: Kepler finds no power counters, as on a virtual machine
  help: keep it on real machines
  confirm: facts --host --path /sys/class/powercap/intel-rapl
- match:
  - 'load program: invalid argument'
  - 'load program: permission denied: '
  level: general
  cause: the node's kernel refuses an eBPF program, most often as it is too old or too new for it
  help: use a release of the program that supports this kernel
- match:
  - 'tried to instance a plugin name'
  - 'undefined value - check config is in valid classic format'
  - 'configuration file contains errors'
  - 'configuration file contains format errors'
  level: broad
  cause: the program refuses its configuration file
  help: correct the line or the section that its log names
  fields: [configMap]
- match: 'parser {name} is not registered'
  cause: 'Fluent Bit has no parser `{name}`'
  help: define it in a file that `Parsers_File` names
  fields: [configMap]
- match: '[sqldb] cannot open database {path}'
  cause: 'Fluent Bit cannot write its database `{path}`'
  help: put it in a folder that exists and is mounted writable
  fields: [volumeMounts]
- match:
  - 'ring buffer map type is not supported'
  - 'prog BPF_TRACE_RAW_TP is not supported'
  cause: Falco's modern eBPF driver needs a kernel from 5.8, and the right to load programs
  help: run it privileged, or on an older kernel set `driver.kind=kmod`
  fields: [securityContext]
- match:
  - 'Kernel module does not support PPM_IOCTL_GET_API_VERSION'
  - 'version mismatch: device {device} reports'
  cause: the Falco module that the node has loaded belongs to another release
  help: unload it with `rmmod falco`, and restart the pod

recoveries:
- failure: 'Unable to find a prebuilt falco'
  success: 'Success: '
