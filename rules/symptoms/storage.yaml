# The CSI sidecars, and storage drivers.
apiVersion: preflight/v1
kind: RulePack
name: symptoms-storage

symptoms:
- match:
  - 'Still connecting to unix:'
  - 'Still connecting address='
  level: broad
  cause: >-
    a CSI sidecar gets no answer on the driver's socket: the driver has failed, or the two use
    different paths
  help: diagnose the driver container's log, and compare `--csi-address` with its endpoint
  fields: [args]
- match:
  - 'no topology key found'
  - 'no available topology found'
  cause: the CSI driver's node pod has not registered on the chosen node
  help: run its DaemonSet there, with the distribution's kubelet folder
- match: 'CSINode {node} does not contain driver {name}'
  cause: 'the CSI driver `{name}` is not registered on the node `{node}`'
  help: run its DaemonSet there, with the distribution's kubelet folder
- match: 'mkfs.{type}*executable file not found'
  cause: 'the CSI driver''s image has no mkfs.{type}'
  help: choose a file system that the driver supports in the StorageClass
  confirm: check --installed -A --pull
- match:
  - 'make sure you have iscsiadm/open-iscsi installed on the host'
  - 'failed to execute iscsiadm: No such file'
  cause: the node has no `iscsiadm`
  help: install open-iscsi (iscsi-initiator-utils) on every node, and start iscsid
  confirm: facts --host
  foreseenBy: [missing-host-program]
- match:
  - 'failed to get arg root-dir'
  - 'failed to get kubelet root dir'
  cause: Longhorn cannot find the kubelet's folder
  help: set `csi.kubeletRootDir`
  confirm: facts --host
- match: 'CSI cannot be deployed because MountPropagation is not set'
  cause: Longhorn needs mount propagation, which a node does not offer
  help: make the kubelet's folder a shared mount on the nodes
- match: 'is apparently in use by the system; will not make a filesystem here'
  cause: something on the node holds the new device, most often multipathd
  help: exclude the driver's devices in /etc/multipath.conf
- match: 'skipping OSD configuration as no devices matched the storage settings'
  cause: Rook found no disk to use on a node
  help: >-
    give it a raw disk without partitions or a file system, that its `storage` settings select
- match: 'skipping device {name} because it contains a filesystem'
  level: state
  cause: 'Rook leaves out the disk `{name}`, as it has a file system'
  help: wipe it if it is meant for Ceph
- match: 'belonging to a different ceph cluster'
  unless: 'wiping *belonging'
  cause: a disk still holds an OSD of an earlier Ceph cluster
  help: wipe the disk, and delete `dataDirHostPath` on the node
- match: 'cannot start {count} mons on {nodes} node'
  cause: 'Rook is to start {count} monitors, each on its own node, and has {nodes}'
  help: add nodes, lower `mon.count`, or set `mon.allowMultiplePerNode`
- match: 'missing configuration for cluster ID {id}'
  cause: 'ceph-csi''s configuration has no cluster `{id}`'
  help: make the StorageClass's `clusterID` match an entry of the ceph-csi-config ConfigMap
- match: 'failed to fetch monitor list using clusterID'
  level: broad
  cause: ceph-csi cannot find the monitors of the StorageClass's cluster
  help: check `clusterID`, and the ceph-csi-config ConfigMap
- match: 'an operation with the given Volume ID * already exists'
  level: broad
  cause: an earlier call of ceph-csi still hangs, most often because it cannot reach Ceph
  help: check Ceph's health, and that the driver's pods reach the monitors and OSDs
- match: 'modprobe failed ('
  unless: 'nbd modprobe'
  level: broad
  cause: ceph-csi cannot load a kernel module
  help: load `rbd` or `ceph` on the node, or use a kernel that has them
  confirm: facts --host --path /sys/module/rbd --path /sys/module/ceph
- match: 'volume group not found'
  cause: the node has no LVM volume group of the name that the device class gives
  help: create it, or correct `volume-group` in lvmd's configuration
- match:
  - 'no enough space left on VG'
  - 'out of VG free space'
  cause: TopoLVM's volume group has no room for the volume
  help: extend the group, or lower `spare-gb`
- match: 'binary {program} does not exist on the host'
  cause: 'the node has no `{program}`, which Rook runs there'
  help: install it on every storage node; `lvm` is in the package lvm2
  confirm: facts --host
  foreseenBy: [missing-host-program]
- match:
  - 'the version does not meet the minimum version'
  - 'allowUnsupported must be set to true to run with this version'
  cause: this Rook does not support the Ceph version of the CephCluster
  help: set `cephVersion.image` to one that its release supports
- match: 'access denied by server while mounting'
  cause: the NFS server does not export that path to this node
  help: add the nodes' addresses to the export, or correct the path
  fields: [nfs, claimName]
- match: 'mounting {share} failed, reason given by server: No such file or directory'
  cause: 'the NFS server has no `{share}`'
  help: correct the path; under NFSv4 it starts at the export with `fsid=0`
  fields: [nfs, claimName]
- match:
  - 'mount.nfs: Connection timed out'
  - 'mount.nfs: Connection refused'
  cause: the node cannot reach the NFS server
  help: open port 2049 from the nodes, and see that the server runs
  fields: [nfs, claimName]
- match: 'mount.nfs: Failed to resolve server {name}'
  cause: 'the name `{name}` does not resolve where the mount runs; a node knows no Services'
  help: use an address, or a name that the node can resolve
  fields: [nfs, claimName]
- match:
  - 'mount.nfs: Protocol not supported'
  - 'requested NFS version or transport protocol is not supported'
  cause: the node and the NFS server have no protocol version in common
  help: set `nfsvers` in `mountOptions` to one that both have
  fields: [nfs, claimName]
- match: 'rpc.statd is not running but is required for remote locking'
  cause: NFSv3 needs rpc.statd, which does not run where the mount runs
  help: start it, or add `nolock` or `nfsvers=4.1` to `mountOptions`
  fields: [nfs, claimName]
- match: 'unknown filesystem type {type}'
  cause: 'the node''s kernel has no file system `{type}`, or the disk holds something else'
  help: load its module on the node, or choose another file system
- match:
  - 'Failed to set nvme_core io_timeout'
  - 'Failed to detect nvme_tcp kernel module'
  cause: the node has not loaded the NVMe kernel modules, which Mayastor needs
  help: run `modprobe nvme_tcp`, and add it to /etc/modules-load.d
  confirm: facts --host --path /sys/module/nvme_tcp
- match: 'selfLink was empty, can''t make reference'
  cause: the provisioner is too old for this Kubernetes, which no longer sets `selfLink`
  help: use a current image of the provisioner
  fields: [image]
- match: 'Registration process failed with error'
  level: state
  cause: the kubelet could not register the CSI driver
  help: the rest of that message is the reason; diagnose the log of the driver's own container
- match: 'multipathd is not running'
  cause: the driver needs multipathd on the node
  help: install and start it
- match: 'can not connect to iSCSI daemon'
  cause: iscsid does not run on the node
  help: start it, and have it start at boot
- match: 'kubelet-registration-path is a required parameter'
  cause: the CSI registrar is not told where the driver's socket is on the node
  help: pass `--kubelet-registration-path`
  fields: [args]
- match: 'need {name} env variable * CSIStorageCapacity'
  cause: 'the CSI provisioner needs the variable `{name}` to publish capacity'
  help: set it from the pod's own metadata, or drop `--enable-capacity`
  fields: [env]
- match: 'failure to ensure CRDs exist during startup'
  level: broad
  cause: the snapshot controller cannot list its custom resources
  help: install the snapshot CRDs and the role of its version
- match: 'CSI driver probe failed'
  level: state
  cause: the CSI driver tells its sidecar that it is not healthy
  help: diagnose the log of the driver's own container
- match: 'webhook service is not accessible on cluster after'
  cause: Longhorn's manager cannot reach its own webhook through its Service
  help: check the cluster's DNS, NetworkPolicies, and that a pod reaches itself through a Service
- match: 'failed to upgrade since {change} from {old} to {new} '
  cause: 'Longhorn cannot go from {old} to {new}'
  help: upgrade one minor version at a time, and never back
  fields: [image]
- match: 'kubernetes version need to be at least {version},'
  cause: 'this Longhorn needs Kubernetes {version}'
  help: upgrade the cluster, or use an older Longhorn
- match: 'deleting-confirmation-flag is set to false'
  cause: Longhorn refuses to be uninstalled, which would delete its volumes
  help: if that is meant, set its setting `deleting-confirmation-flag` to `true`
- match: 'unable to attach volume *: volume {name} not scheduled'
  cause: 'Longhorn has no room for the replicas of `{name}`'
  help: add disks or nodes, or lower `numberOfReplicas`
- match: 'volume {name} is not ready for workloads'
  level: state
  cause: 'Longhorn''s volume `{name}` is not ready'
  help: its conditions say why; a new one most often has no disk with room for a replica
- match: 'monitors on the same host with host networking'
  cause: with host networking, Rook runs only one monitor on a node
  help: switch `mon.allowMultiplePerNode` off, and have as many nodes as monitors
- match:
  - 'failed to schedule canary pod'
  - 'failed to schedule mons'
  level: broad
  cause: Rook finds no node for a monitor
  help: diagnose `kubectl describe` of its `mon-canary` pods; each needs a node of its own
- match: 'exceeded max retry count waiting for monitors to reach quorum'
  level: broad
  cause: Ceph's monitors do not form a quorum
  help: open ports 3300 and 6789 between them, and clear `dataDirHostPath` of any earlier cluster
- match: 'The keyring does not match the existing keyring'
  cause: the node still has the data of an earlier Ceph cluster
  help: delete `dataDirHostPath` on the nodes, if that cluster is no longer needed
- match:
  - 'monclient(hunting): authenticate timed out'
  - 'RADOS timed out (error connecting to the cluster)'
  cause: Ceph's monitors do not answer
  help: see that they run and have a quorum, and that this pod reaches their ports 3300 and 6789
- match:
  - 'RADOS permission denied (error connecting to the cluster)'
  - 'rados: ret=-13, Permission denied'
  cause: Ceph refuses the client's user or key
  help: correct them in the Secret; the user is written without `client.`
  fields: [secretName]
- match:
  - 'missing ID field {key} in secrets'
  - 'missing key field {key} in secrets'
  cause: 'ceph-csi''s Secret has no `{key}`'
  help: add it to the Secret that the StorageClass names
- match: 'provided secret is empty'
  cause: ceph-csi is given no Secret for this step
  help: set the `csi.storage.k8s.io/` secret parameters of the StorageClass or the volume
- match: 'try increasing /proc/sys/fs/aio-max-nr'
  cause: the node has run out of contexts for asynchronous I/O
  help: raise the sysctl `fs.aio-max-nr` on the node
- match: 'failed to get mon address (possible ms_mode mismatch)'
  cause: the kernel's Ceph client is given monitors on a port whose protocol it is not set to speak
  help: for port 3300, put `ms_mode=prefer-crc` in the StorageClass's `mapOptions`; else use 6789
- match: 'is not accessible, is host /dev mounted'
  cause: the driver's container does not see the device that it has mapped
  help: mount the node's /dev
  fields: [volumeMounts]
  foreseenBy: [missing-host-mount]
- match: 'RBD image feature set mismatch'
  cause: the Ceph image has features that the node's kernel lacks
  help: 'set `imageFeatures: layering` in the StorageClass, or upgrade the kernel'
- match: 'rbd: map failed: ({code})'
  level: broad
  cause: 'the node''s kernel cannot map the Ceph image, with the error {code}'
  help: '`dmesg` there says why; check the way to the monitors and OSDs, and the user''s rights'
- match: 'no mds server is up or the cluster is laggy'
  cause: the node gets no answer from a metadata server of CephFS
  help: see that one is active, and that the node reaches it and the monitors
- match: 'volume mode {mode} not supported by driver {driver}'
  cause: 'the CSIDriver `{driver}` does not list `{mode}` in `volumeLifecycleModes`'
  help: add the mode; the field cannot change, so delete the CSIDriver and create it again
  fields: [csi, claimName]

recoveries:
- failure: 'Still connecting'
  success:
  - 'Calling CSI driver to discover driver name'
  - 'Probing CSI driver for readiness'
