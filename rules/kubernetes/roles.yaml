# What any device plugin, CSI driver or CNI installer needs, whoever makes it.
apiVersion: preflight/v1
kind: RulePack
name: roles
keywords: [device-plugin, deviceplugin, csi-, snapshot-controller, cni]

components:
- id: device-plugin
  title: a device plugin
  generic: true
  match:
  - {image: &plugin-images ["*device-plugin", "*deviceplugin", "*device-plugin-*64"], defaultCommand: true, kind: DaemonSet}
  - {image: *plugin-images, command: "*plugin*", kind: DaemonSet}
  - {command: ["*device-plugin", "*deviceplugin"], kind: DaemonSet}
  unless:
  - tag: "*labeller*"
  - command: [config-manager, "*labeller*", "*monitor*", "*exporter*"]
  mounts:
  - path: /var/lib/kubelet/device-plugins
    or: ["{kubelet-root}/plugins_registry"]
    scope: pod
    writable: true
    why: it registers with the kubelet through a socket there
  provides:
    resources: ["*"]

- id: csi-node-driver-registrar
  title: the CSI node plugin
  match:
  - image: "*csi-node-driver-registrar"
  - command: csi-node-driver-registrar
  mounts:
  - path: "{kubelet-root}/plugins_registry"
    at: /registration
    atFlag: plugin-registration-path
    writable: true
    why: the kubelet learns of the driver from a socket there
  - path: "{kubelet-root}/pods"
    at: as-on-host
    scope: pod
    need: usual
    unless:
    - &enters-host {hostPID: true}
    # Manila's driver hands each mount on to another driver.
    - arg: "*manila.csi.openstack.org/*"
    why: the driver mounts each pod's volumes there, by the paths that the kubelet gives it
  - path: "{kubelet-root}/pods"
    scope: pod
    need: if-mounted
    propagation: Bidirectional
    unless: [*enters-host]
    why: the volumes that the driver mounts must show on the host, or pods get empty folders
  driverSocketFlag: kubelet-registration-path
  ports: &diagnostics
  - {flag: [http-endpoint, health-port, metrics-address]}
  hostPathFlags:
  - {flag: kubelet-registration-path, sameFileAs: csi-address, why: the kubelet dials the driver's socket by that path on the host}

- id: csi-snapshotter
  title: the CSI snapshotter
  match:
  - image: "*csi-snapshotter"
  ports: *diagnostics
  permissions:
  - verbs: [list, watch]
    group: snapshot.storage.k8s.io
    resources: [volumesnapshotcontents, volumesnapshotclasses]
    why: it starts no work until it has read them
  - verbs: update
    group: snapshot.storage.k8s.io
    resources: volumesnapshotcontents/status
    unless: [{versionBelow: "2.0"}]
    why: it marks a snapshot as ready there
  crds:
  - name: volumesnapshotcontents.snapshot.storage.k8s.io
    kind: VolumeSnapshotContent
    degrades: true
    why: without it the sidecar only logs errors, and no snapshot can be taken

- id: snapshot-controller
  title: the snapshot controller
  match:
  - image: ["*sig-storage/snapshot-controller", "*csi-snapshot-controller", "*sig-storage-snapshot-controller", "*hardened-snapshot-controller", "*external-snapshotter/snapshot-controller"]
  crds:
  - {name: volumesnapshots.snapshot.storage.k8s.io, kind: VolumeSnapshot, why: &exits it exits when it cannot list them}
  - {name: volumesnapshotcontents.snapshot.storage.k8s.io, kind: VolumeSnapshotContent, why: *exits}
  - {name: volumesnapshotclasses.snapshot.storage.k8s.io, kind: VolumeSnapshotClass, why: *exits}

- id: cni-installer
  title: a CNI installer
  generic: true
  match:
  - {image: ["*-cni", "*/cni", "*cni-plugin", "*cni-plugins"], kind: DaemonSet}
  mounts:
  - path: "{cni-binaries}"
    or: ["{cni-config}"]
    scope: pod
    writable: true
    need: usual
    why: the container runtime finds network plugins and their configuration there
