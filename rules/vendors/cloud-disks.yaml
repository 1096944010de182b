# The node plugins of the clouds' block storage. A privileged container gets a copy of /dev as it
# was at its start, so a disk that is attached later shows only in a mount of the host's.
apiVersion: preflight/v1
kind: RulePack
name: cloud-disks
keywords: [ebs-csi, azuredisk, persistent-disk-csi, cinder-csi, vsphere]

components:
- id: aws-ebs-node
  title: the EBS node plugin
  match:
  - {image: "*aws-ebs-csi-driver", kind: DaemonSet}
  privileged: &formats it formats and mounts disks for other pods
  mounts: &devices
  - {path: /dev, at: same, why: a disk that is attached after it has started appears only there}

- id: azure-disk-node
  title: the Azure Disk node plugin
  match:
  - {image: "*azuredisk-csi", kind: DaemonSet}
  privileged: *formats
  mounts: *devices

- id: gce-pd-node
  title: the Persistent Disk node plugin
  match:
  - {image: "*gcp-compute-persistent-disk-csi-driver", kind: DaemonSet}
  privileged: *formats
  mounts: *devices

- id: cinder-node
  title: the Cinder node plugin
  match:
  - {image: "*cinder-csi-plugin", kind: DaemonSet}
  privileged: *formats
  mounts: *devices

- id: vsphere-node
  title: the vSphere node plugin
  match:
  - {image: ["*csi-vsphere/driver", "*cloud-provider-vsphere*csi*driver"], env: {X_CSI_MODE: node}}
  privileged: *formats
  mounts: *devices
