# What any program says when its node lacks something, and the agents that run on every node.
apiVersion: preflight/v1
kind: RulePack
name: symptoms-host

symptoms:
- match: 'listen tcp*:{port}: bind: address already in use'
  cause: 'the port {port} is taken; with `hostNetwork`, by another program on the node'
  help: change the port, or remove the other program, such as a second node-exporter
  fields: [ports, hostNetwork]
- match:
  - 'fsnotify watcher: too many open files'
  - 'inotify*too many open files'
  - 'could not initialize inotify handler'
  - 'failed to create FS watcher*too many open files'
  cause: the node has run out of inotify instances
  help: raise the sysctl `fs.inotify.max_user_instances` on the node
- match: 'Module {name} not found in directory'
  cause: >-
    the kernel module `{name}` is not in /lib/modules: the node lacks it, or the pod does not mount
    that folder
  help: install the node's package of extra modules, and mount /lib/modules
  fields: [volumeMounts]
  confirm: facts --host
- match: 'Your kernel headers for kernel {version} cannot be found'
  cause: 'a driver must be built, and the node has no headers for its kernel {version}'
  help: install the kernel's headers on the node
  confirm: facts --host
- match: 'dial unix {socket}: connect: no such file or directory'
  level: broad
  cause: >-
    there is no socket `{socket}`: its program does not run, or this distribution keeps it
    elsewhere
  help: start that program, or point the hostPath volume at the folder that the node has
  fields: [hostPath]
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
- match: 'error opening device {device}*Make sure you have root credentials'
  cause: Falco's kernel module is not loaded on the node
  help: see why the driver loader failed, or set `driver.kind=modern_ebpf` on a kernel from 5.8
- match: 'Initialization issues during scap_init'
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
  confirm: facts --host
