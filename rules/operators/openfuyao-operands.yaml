# What openFuyao's NPU operator makes. The settings are from its manual and the mounts from
# MindCluster's manifests, which it deploys; its source was not at hand, so all is unconfirmed.
apiVersion: preflight/v1
kind: RulePack
name: openfuyao-operands

operators:
- title: openFuyao's NPU operator
  image: "*openfuyao*/npu-operator"
  operands:
  - &npu
    kind: DaemonSet
    name: ascend-device-plugin
    madeFrom: {group: npu.openfuyao.com, kind: NPUClusterPolicy, name: cluster}
    when: [{path: spec.devicePlugin.managed, is: "true"}]
    hardware: ascend-npu
    unconfirmed: true
    tolerations: {from: spec.daemonsets.tolerations}
    hostPaths:
    - {default: /var/lib/kubelet, below: /pod-resources}
  - <<: *npu
    name: npu-driver
    when: [{path: spec.driver.managed, is: "true"}]
    hostPaths: []
  - <<: *npu
    name: ascend-runtime-containerd
    when: [{path: spec.ociRuntime.managed, is: "true"}]
    hostPaths: []
  - <<: *npu
    name: npu-exporter
    when: [{path: spec.exporter.managed, is: "true"}]
    hostPaths:
    - {default: /run/containerd/containerd.sock}
