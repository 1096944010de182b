# Ceph's CSI drivers, and Rook's operator.
apiVersion: preflight/v1
kind: RulePack
name: ceph
keywords: [cephcsi, rook/ceph]

components:
- id: ceph-rbd-node
  title: Ceph's RBD node plugin
  match:
  - {image: "*cephcsi", arg: "*-type=rbd", kind: DaemonSet}
  privileged: &mounts it mounts volumes for other pods
  hostNetwork: &kernel the kernel's connections to Ceph would end with the pod
  mounts:
  - {path: /dev, at: same, why: the images that it maps appear there after it has started}
  - {path: /sys, at: same, need: usual, why: it maps an image by writing to `/sys/bus/rbd`}
  - &modules {path: /lib/modules, need: usual, why: it loads Ceph's kernel module from there if the host has not}

- id: cephfs-node
  title: Ceph's file system node plugin
  match:
  - {image: "*cephcsi", arg: "*-type=cephfs", kind: DaemonSet}
  privileged: *mounts
  hostNetwork: *kernel
  mounts: [*modules]

- id: rook-operator
  title: Rook's operator
  match:
  - {image: "*rook/ceph", arg: operator, kind: Deployment}
  crds:
  - {name: cephclusters.ceph.rook.io, kind: CephCluster, why: &watches it always starts a controller that watches them}
  - {name: cephblockpools.ceph.rook.io, kind: CephBlockPool, why: *watches}
  - {name: cephfilesystems.ceph.rook.io, kind: CephFilesystem, why: *watches}
  - {name: cephobjectstores.ceph.rook.io, kind: CephObjectStore, why: *watches}
  permissions:
  - {verbs: [list, watch], group: ceph.rook.io, resources: [cephclusters, cephblockpools], namespaced: true, why: *watches}
