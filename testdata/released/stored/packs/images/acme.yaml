apiVersion: preflight/v1
kind: ImageKnowledge
systems:
  - name: acme-os
    libc: musl
    manager: apk
    folders: [/bin, /usr, /etc]
    emptyFolders: [/tmp]
    has: [sh]
    lacks: [bash]
    probablyLacks: [perl]
    releases: [{codename: one, version: "3", glibc: "2.36"}]
images:
  - name: registry.example/base
    tag: "3.*"
    system: acme-os
    extended: false
    has: [env]
    lacks: [zsh]
    probablyLacks: [fish]
    glibc: "2.36"
    user: "1000"
    workdir: /
    cmd: [sh]
packages:
  - {manager: apk, names: [acme-tools], brings: [acme-probe]}
  - {manager: apt, names: [acme-all], depends: [acme-a], mayDepend: [acme-b], recommends: [acme-c]}
tracked: [acme-probe]
common: [acme-shell]
injected: [acme-smi]
mirrors: [mirror.example]
commands: {inert: [acme-version], local: [acme-build]}
