# AWS Neuron accelerators and the Elastic Fabric Adapter.
apiVersion: preflight/v1
kind: RulePack
name: aws
keywords: [neuron, aws-efa]

hardware:
- id: aws-neuron
  title: a Neuron accelerator
  labels: [node.kubernetes.io/instance-type=inf*, node.kubernetes.io/instance-type=trn*]
  resources: [aws.amazon.com/neuron*]
  taints: [aws.amazon.com/neuron]

components:
- id: neuron-device-plugin
  title: the Neuron device plugin
  match:
  - image: "*neuron-device-plugin"
  hardware: aws-neuron
  mounts:
  - &sockets
    path: /var/lib/kubelet/device-plugins
    at: same
    writable: true
    why: it registers with the kubelet through a socket there
  provides:
    resources: [aws.amazon.com/neuron*]

- id: efa-device-plugin
  title: the EFA device plugin
  match:
  - image: "*aws-efa-k8s-device-plugin"
  mounts: [*sockets]
  provides:
    resources: [vpc.amazonaws.com/efa]
