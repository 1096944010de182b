apiVersion: preflight/v1
kind: RulePack
name: acme
keywords: [acme]
components:
  - id: acme-agent
    title: the Acme agent
    match: [{image: "*/acme-agent", tag: "1.*", versionBelow: "2", defaultCommand: true, kind: DaemonSet}]
    unless:
      - command: other
        arg: --other
        env: {MODE: other}
        labels: {app: other}
        nodeSelector: {pool: other}
        privileged: true
        hostPID: true
    dockerfile: {copies: [acme-agent], mentions: [acme]}
    generic: false
    idle: it waits for a card
    hardware: acme-card
    config: acme.conf
    evidence: [acme.example/card]
    kubernetes: "1.25"
    privileged: it opens the card
    hostNetwork: it listens on the node
    runtimeClass: {name: acme, distributions: [acme-os], why: its runtime is not the default}
    mounts:
      - path: /opt/acme/driver
        or: ["{acme-root}/driver"]
        at: same
        need: required
        scope: container
        propagation: None
        writable: true
        unconfirmed: false
        when: [{tag: "1.*"}]
        unless: [{tag: "0.*"}]
        why: it loads the driver
      - {path: /opt/acme/logs, at: as-on-host, need: usual, scope: pod, why: it logs there}
      - {path: /opt/acme/a, need: if-on-host, propagation: HostToContainer, why: it may read it}
      - {path: /opt/acme/b, need: if-mounted, propagation: Bidirectional, why: it may mount there}
    hostPaths: [/opt/acme/extra]
    hostPathFlags: [{flag: host-socket, sameFileAs: socket, why: the kubelet opens it}]
    crds:
      - name: cards.acme.example
        kind: Card
        degrades: true
        unconfirmed: false
        when: [{tag: "1.*"}]
        unless: [{tag: "0.*"}]
        why: it records each card
    files:
      - path: /usr/bin/acme-probe
        onlyOnVM: true
        package: acme-tools
        fallbacks: [/usr/bin/probe]
        stock: lacks
        unconfirmed: false
        why: it finds the cards
      - {path: /bin/a, stock: has, why: it runs it}
      - {path: /bin/b, stock: probably-lacks, why: it runs it}
      - {path: /bin/c, stock: unknown, why: it runs it}
    spawns: {criticalPods: false, privilegedPods: false}
    provides:
      resources: [acme.example/card]
      crds: [slots.acme.example]
      objects: [RuntimeClass/acme]
      labelLists: [{kind: Card, path: spec.labels, prefix: acme.example/}]
      labels:
        - key: acme.example/pci-*
          value: "true"
          nodes: own
          given: [acme.example/card=true]
          through: acme-agent
          hardware: acme-card
          conditional: true
          rare: true
          pci: {fields: [vendor], classes: ["03"], fieldsSetting: pci.fields, classesSetting: pci.classes}
        - {key: acme.example/seen, nodes: any}
hardware:
  - id: acme-card
    title: an Acme card
    pciVendor: abcd
    pciClasses: ["03*"]
    labels: [acme.example/card]
    resources: [acme.example/card]
    virtualResources: [acme.example/memory]
    taints: [acme.example/card]
labels:
  - key: acme.example/card
    values: ["true"]
    setBy: the Acme agent
    replacedBy: acme.example/present
    wellKnown: false
    platform: false
apis:
  - group: acme.example
    installedBy: the Acme chart
    builtInto: acme-os
    definedBy: CardType
    local: false
    aggregated: false
    fixedNames: {Policy: default}
outlines:
  - apiVersion: acme.example/v1
    kind: Policy
    spec: {a: string, b: integer, c: number, d: boolean, e: labels, f: map, g: any, h: [{i: string}]}
virtualization:
  - answer: vm
    unconfirmed: true
    match: [{dmi: Acme, product: "Acme *"}]
    unless: [{label: acme.example/metal}]
places:
  - {id: acme-root, title: Acme's folder, contents: [driver], markers: [driver], fixed: true, socket: false}
distributions:
  - id: acme-os
    title: Acme OS
    match:
      - kubeletVersion: "*+acme"
        osImage: Acme*
        runtime: containerd*
        providerID: acme://*
        architecture: amd64
    groups: [os.acme.example]
    paths: [{place: acme-root, path: /var/acme, usually: true, exclusive: true, sideBySide: false}]
    writable: [/var]
    readOnly: [/var/acme/images]
    podSecurity: {enforce: baseline, exempt: [kube-system], condition: when it is hardened}
    addsNodes: true
    completesSecurityContext: true
    toleratesExtendedResources: true
    criticalPodsNeedQuota: true
