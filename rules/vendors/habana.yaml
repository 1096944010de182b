# Intel Gaudi (Habana) accelerators.
apiVersion: preflight/v1
kind: RulePack
name: habana
keywords: [habana]

components:
- id: habana-device-plugin
  title: the Habana device plugin
  match:
  - image: "*habana*/docker-k8s-device-plugin*"
  privileged: it opens the accelerator's device files
  mounts:
  - path: /var/lib/kubelet/device-plugins
    at: same
    writable: true
    why: it registers with the kubelet through a socket there
  provides:
    resources: [habana.ai/*]
