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
  confirm: facts --host
- match: 'volume group not found'
  cause: the node has no LVM volume group of the name that the device class gives
  help: create it, or correct `volume-group` in lvmd's configuration
- match:
  - 'no enough space left on VG'
  - 'out of VG free space'
  cause: TopoLVM's volume group has no room for the volume
  help: extend the group, or lower `spare-gb`
