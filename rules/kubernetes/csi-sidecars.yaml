# The containers that Kubernetes publishes for every CSI driver's controller.
apiVersion: preflight/v1
kind: RulePack
name: csi-sidecars
keywords: [attacher, provisioner, resizer, livenessprobe, liveness-probe]

components:
- id: csi-attacher
  title: the CSI attacher
  match:
  - image: ["*csi-attacher", "*external-attacher"]
  - command: csi-attacher
  ports: &diagnostics
  - {flag: [http-endpoint, metrics-address]}
  permissions:
  - {verbs: [list, watch], group: storage.k8s.io, resources: volumeattachments, why: it learns from them what to attach}
  - verbs: patch
    group: storage.k8s.io
    resources: volumeattachments/status
    unless: [{versionBelow: "3.0"}]
    why: it marks a volume as attached there, and pods wait for that
  - {verbs: [list, watch], resources: persistentvolumes, why: &waits it starts no work until it has read them}

- id: csi-provisioner
  title: the CSI provisioner
  match:
  - image: ["*csi-provisioner", "*csi-external-provisioner", "*kubernetes-csi/external-provisioner"]
  - command: csi-provisioner
  ports: *diagnostics
  permissions:
  - {verbs: [list, watch], resources: [persistentvolumeclaims, persistentvolumes], why: *waits}
  - {verbs: [list, watch], group: storage.k8s.io, resources: storageclasses, why: *waits}
  - {verbs: create, resources: persistentvolumes, why: it makes one for each claim}
  - {verbs: delete, resources: persistentvolumes, degrades: true, why: released volumes are otherwise never removed}

- id: csi-resizer
  title: the CSI resizer
  match:
  - image: ["*csi-resizer", "*external-resizer"]
  - command: csi-resizer
  ports: *diagnostics
  permissions:
  - {verbs: [list, watch], resources: [persistentvolumeclaims, persistentvolumes], why: *waits}
  - verbs: patch
    resources: [persistentvolumeclaims/status, persistentvolumes]
    unless: [{versionBelow: "1.0"}]
    why: it records the new size there
  - verbs: [list, watch]
    resources: pods
    unless: [{arg: "*-handle-volume-inuse-error=false"}, {versionBelow: "1.0"}]
    why: it waits to have read them, unless it has `--handle-volume-inuse-error=false`

- id: csi-liveness-probe
  title: the CSI liveness probe
  match:
  - image: ["*/livenessprobe", "*csi-livenessprobe", "*-livenessprobe"]
  - command: livenessprobe
  ports:
  - {flag: [health-port, http-endpoint], default: 9808}
  - {flag: metrics-address}
