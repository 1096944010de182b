# Longhorn's manager, which starts the rest.
apiVersion: preflight/v1
kind: RulePack
name: longhorn
keywords: [longhorn]

components:
- id: longhorn-manager
  title: Longhorn's manager
  match:
  - {command: longhorn-manager, arg: daemon}
  privileged: it enters the host's namespaces
  hostPrograms:
  - name: iscsiadm
    package: open-iscsi (iscsi-initiator-utils on Red Hat's systems)
    why: it looks for it when it starts, and exits without
  mounts:
  - {path: /proc, at: /host/proc, why: it finds the host's namespaces there when it starts}
  - {path: /dev, at: /host/dev, need: usual, why: the devices of its volumes appear there}
  permissions:
  - {verbs: [list, watch], group: longhorn.io, resources: [volumes, engines, replicas, settings, nodes], namespaced: true, why: it keeps its state in them}
