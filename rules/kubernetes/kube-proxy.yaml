# kube-proxy, where it runs as a DaemonSet.
apiVersion: preflight/v1
kind: RulePack
name: kube-proxy
keywords: [kube-proxy]

components:
- id: kube-proxy
  title: kube-proxy
  match:
  - {command: kube-proxy, kind: DaemonSet}
  hostNetwork: it writes the host's firewall rules
  everyNode: pods on a node without it reach no Service, not even the API server's
