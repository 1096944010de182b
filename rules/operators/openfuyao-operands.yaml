# What openFuyao's NPU operator makes, from its controller's source. The manifests that it starts
# from are only in its image, so the tolerations that the pods have anyway are unconfirmed.
apiVersion: preflight/v1
kind: RulePack
name: openfuyao-operands

operators:
- title: openFuyao's NPU operator
  image: "*openfuyao*/npu-operator"
  operands:
  - &npu
    kind: DaemonSet
    madeFrom: {group: npu.openfuyao.com, kind: NPUClusterPolicy, name: cluster}
    hardware: ascend-npu
    unconfirmed: true
    name: npu-driver
    when: [{path: spec.driver}]
    unless: [{path: spec.driver.managed, is: "false"}]
    tolerations: {from: [spec.driver.tolerations, spec.daemonsets.tolerations], merges: true}
    nodeSelector: {from: [spec.driver.nodeSelector, spec.daemonsets.nodeSelector]}
  - <<: *npu
    name: ascend-runtime-containerd
    when: [{path: spec.ociRuntime}]
    unless: [{path: spec.ociRuntime.managed, is: "false"}]
    tolerations: {from: [spec.ociRuntime.tolerations, spec.daemonsets.tolerations], merges: true}
    nodeSelector: {from: [spec.ociRuntime.nodeSelector, spec.daemonsets.nodeSelector]}
  - <<: *npu
    name: npu-exporter
    when: [{path: spec.exporter}]
    unless: [{path: spec.exporter.managed, is: "false"}]
    tolerations: {from: [spec.exporter.tolerations, spec.daemonsets.tolerations], merges: true}
    nodeSelector: {from: [spec.exporter.nodeSelector, spec.daemonsets.nodeSelector]}
  - <<: *npu
    name: ascend-device-plugin
    when: [{path: spec.devicePlugin}]
    unless: [{path: spec.devicePlugin.managed, is: "false"}]
    tolerations: {from: [spec.devicePlugin.tolerations, spec.daemonsets.tolerations], merges: true}
    nodeSelector: {from: [spec.devicePlugin.nodeSelector, spec.daemonsets.nodeSelector]}
    hostPaths:
    - from: spec.devicePlugin.volumeSpec.volumes
      default: /var/lib/kubelet
      below: /pod-resources
      unless: [{path: spec.devicePlugin.volumeSpec.volumes}]
      advice: in a volume of `devicePlugin.volumeSpec` that has the name of the one it replaces
