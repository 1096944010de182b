# TopoLVM.
apiVersion: preflight/v1
kind: RulePack
name: topolvm
keywords: [topolvm]

components:
- id: topolvm-lvmd
  title: TopoLVM's lvmd
  match:
  - command: lvmd
  - {command: topolvm-node, arg: ["*-embed-lvmd", "*-embed-lvmd=true"]}
  privileged: &enters it enters the host's namespaces to run `lvm`
  hostPID: *enters
  hostPrograms:
  # Its configuration may give another command.
  - {name: lvm, package: lvm2, degrades: true, why: "it makes each volume with the host's `/sbin/lvm`, unless `lvm-command-prefix` says otherwise"}

- id: topolvm-node
  title: TopoLVM's node plugin
  match:
  - command: topolvm-node
  privileged: it formats and mounts volumes for other pods
  mounts:
  # Older releases made their own device files.
  - {path: /dev, at: same, need: usual, unless: [{versionBelow: "0.36"}], why: logical volumes appear there after it has started}
  crds: &volumes
  - {name: logicalvolumes.topolvm.io, kind: LogicalVolume, unless: &legacy [{env: {USE_LEGACY: "*"}}, {versionBelow: "0.16"}], why: the controller asks the nodes for volumes through them}
  permissions:
  - {verbs: [list, watch], group: topolvm.io, resources: logicalvolumes, unless: *legacy, why: the controller asks the nodes for volumes through them}

- id: topolvm-controller
  title: TopoLVM's controller
  match:
  - command: topolvm-controller
  crds: *volumes
  permissions:
  - {verbs: create, group: topolvm.io, resources: logicalvolumes, unless: *legacy, why: it asks the nodes for volumes through them}
