# Flannel, also as part of Canal.
apiVersion: preflight/v1
kind: RulePack
name: flannel
keywords: [flannel]

components:
- id: flannel
  title: Flannel
  match:
  - {command: flanneld, kind: DaemonSet}
  hostNetwork: it sets up the host's routes and tunnel
  everyNode: a node without it has no network for pods
  config: net-conf.json
  podNetwork:
    setting: [Network, IPv6Network]
    when: &by-nodes [{arg: ["*-kube-subnet-mgr", "*-kube-subnet-mgr=true"]}]
    why: it takes the node's podCIDR as its subnet, and exits if that is not a part of its network
  mounts:
  - path: /run/flannel
    at: same
    writable: true
    # In Canal, Calico's plugin gives out the addresses, and nothing reads the file.
    unless: [{labels: {k8s-app: "*canal*"}}, {arg: "*-subnet-file*"}]
    need: usual
    why: it writes `subnet.env` there, and its CNI plugin starts no pod without that file
  ports:
  - {flag: healthz-port}
  permissions:
  - {verbs: [list, watch], resources: nodes, when: *by-nodes, why: it learns the other nodes' subnets from them}
  - {verbs: patch, resources: nodes/status, when: *by-nodes, why: it publishes its tunnel's address there}
