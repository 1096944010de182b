# Huawei Ascend NPUs: MindCluster, openFuyao and HAMi's plugin.
apiVersion: preflight/v1
kind: RulePack
name: ascend
keywords: [ascend, npu-, noded]

hardware:
- id: ascend-npu
  title: an Ascend NPU
  pciVendor: "19e5"
  pciClasses: ["1200"]
  labels: [openfuyao.com/npu.present, accelerator=huawei-*, ascend=on]
  resources: [huawei.com/Ascend*, huawei.com/npu]
  virtualResources: [huawei.com/Ascend*-memory, huawei.com/Ascend*-core]

components:
- &plugin
  id: ascend-device-plugin
  title: the Ascend device plugin
  match:
  - image: "*ascend-k8sdeviceplugin"
  unless:
  - tag: &rebuilt ["*openeuler*", "*systemd*"]
  dockerfile: {copies: [device-plugin], mentions: [Ascend, HwHiAiUser]}
  privileged: it opens the NPU's device files
  hostPaths: [/var/log/mindx-dl/devicePlugin, /var/log/mindx-dl/npu-exporter, /etc/vnpu.cfg, /etc/localtime]
  mounts:
  - &sockets
    path: /var/lib/kubelet/device-plugins
    at: same
    writable: true
    why: it registers with the kubelet through a socket there
  - &driver
    path: /usr/local/Ascend/driver
    at: same
    why: it loads the driver's libraries from the host to find the cards
  - path: "{kubelet-root}/pod-resources"
    at: /var/lib/kubelet/pod-resources
    need: usual
    why: it asks the kubelet there which pod holds which card
  - &hdc-soc
    path: /etc/hdcBasic.cfg
    at: same
    when: &soc
    - nodeSelector: {servertype: soc}
    - command: run_for_310P_1usoc.sh
    why: on SoC boards it configures the channel between host and device
  - &hdc-card
    path: /etc/hdcBasic.cfg
    at: same
    need: if-on-host
    unless: *soc
    why: only SoC boards require it; with a PCIe card the driver carries on with defaults
  - &dmp {path: /var/dmp_daemon, at: same, when: *soc, why: the SoC start script runs this daemon}
  - &slogd {path: /var/slogd, at: same, when: *soc, why: the SoC start script runs this daemon}
  - &slog {path: /etc/slog.conf, at: same, when: *soc, why: slogd reads it on SoC boards}
  - &libyaml
    path: /usr/lib64/libyaml-0.so.2
    at: same
    need: usual
    when: *soc
    why: the SoC daemons link against it
  files:
  - &detect-virt
    path: /usr/bin/systemd-detect-virt
    onlyOnVM: true
    package: systemd
    fallbacks: [/usr/sbin/dmidecode]
    stock: lacks
    why: >-
      the Ascend driver runs it to tell a VM from a physical machine, and without it drops
      passed-through cards and finds none
  - &shell {path: /bin/sh, stock: has, why: the Ascend driver runs its probes through a shell}
  provides:
    resources: [huawei.com/*]

# These tags are not the stock Ubuntu image, and may have systemd.
- <<: *plugin
  id: ascend-device-plugin-rebuilt
  match:
  - {image: "*ascend-k8sdeviceplugin", tag: *rebuilt}
  unless: []
  dockerfile: null
  files: &unsure-files
  - {<<: *detect-virt, stock: probably-lacks}

- &exporter
  id: ascend-npu-exporter
  title: the Ascend NPU exporter
  match:
  - image: "*npu-exporter"
  unless:
  - image: ["*furiosa*", "*rebellions*", "*rbln*", "*intel*"]
  - tag: *rebuilt
  dockerfile: {copies: [npu-exporter]}
  privileged: it opens the NPU's device files
  mounts:
  - *driver
  - {path: /usr/local/dcmi, at: same, why: it reads the cards' state through the library there}
  - path: "{runtime-socket}"
    or: [/run/docker/containerd/containerd.sock, /run/dockershim.sock, /run/isulad.sock]
    need: usual
    why: it asks the container runtime which container holds which card
  - *hdc-soc
  - *hdc-card
  - *dmp
  - *slogd
  - *slog
  - *libyaml
  files: [*detect-virt, *shell]

- <<: *exporter
  id: ascend-npu-exporter-rebuilt
  match:
  - {image: "*npu-exporter", tag: *rebuilt}
  unless: []
  dockerfile: null
  files: *unsure-files

- id: ascend-noded
  title: MindCluster's NodeD
  match:
  - image: ["*ascend*/noded", noded]
  mounts:
  - {path: /usr/local/Ascend/driver, at: same, need: usual, unless: [{versionBelow: "7"}], why: it loads the driver's libraries}

- id: ascend-operator
  title: the Ascend operator
  match:
  - image: "*ascend-operator"
  crds:
  - {name: ascendjobs.mindxdl.gitee.com, kind: AscendJob, why: it watches them from the start}

- id: hami-ascend-device-plugin
  title: HAMi's Ascend device plugin
  match:
  - image: "*projecthami/ascend-device-plugin"
  privileged: it opens the NPU's device files
  mounts:
  - *sockets
  - *driver
  - path: /usr/local/sbin/npu-smi
    or: [/usr/local/bin/npu-smi]
    at: same
    need: if-on-host
    unlessOnHost: /usr/local/Ascend/driver/tools/npu-smi
    when:
    - setting: {hami-vnpu-core: "true"}
    - setting: {hamiVnpuCore: "true"}
    unless:
    - versionBelow: "1.3.0"
    why: soft slicing is on, and builds since July 2026 run npu-smi to share each chip
  files:
  - <<: *detect-virt
    stock: probably-lacks
    unconfirmed: true
  provides:
    resources: [huawei.com/*]

- id: openfuyao-npu-operator
  title: openFuyao's NPU operator
  match:
  - image: "*openfuyao*/npu-operator"
  crds:
  - {name: npuclusterpolicies.npu.openfuyao.com, kind: NPUClusterPolicy, why: it is configured through one}
  files:
  - <<: *detect-virt
    stock: probably-lacks
    unconfirmed: true
  provides:
    resources: [huawei.com/*]
    labels:
    - {key: nodeDEnable, nodes: any, hardware: ascend-npu}

- id: openfuyao-npu-feature-discovery
  title: openFuyao's npu-feature-discovery
  match:
  - image: "*npu-feature-discovery"
  provides:
    labels:
    - key: openfuyao.com/npu.present
      value: ""
      given:
      - feature.node.kubernetes.io/pci-1200_19e5_d100.present=true
      - feature.node.kubernetes.io/pci-1200_19e5_d500.present=true
      - feature.node.kubernetes.io/pci-1200_19e5_d801.present=true
      - feature.node.kubernetes.io/pci-1200_19e5_d802.present=true
      - feature.node.kubernetes.io/pci-1200_19e5_d803.present=true
      - feature.node.kubernetes.io/pci-1200_19e5_d806.present=true
    - {key: accelerator, hardware: ascend-npu}
    - {key: host-arch}
    - {key: masterselector, conditional: true}
    - {key: workerselector, conditional: true}

labels:
- key: [accelerator, accelerator-type, workerselector, masterselector, host-arch, servertype, server-usage, nodeDEnable]
  setBy: an administrator, by hand
- {key: ascend, setBy: "an administrator, by hand, for HAMi"}
- key: openfuyao.com/npu.present
  values: [""]
  setBy: openFuyao's npu-feature-discovery, with an empty value

apis:
- {group: mindxdl.gitee.com, installedBy: the Ascend operator}
- group: npu.openfuyao.com
  installedBy: openFuyao's NPU operator
  fixedNames: {NPUClusterPolicy: cluster}
