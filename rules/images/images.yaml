# Well-known base images. The first entry whose `name` and `tag` match is taken.
apiVersion: preflight/v1
kind: ImageKnowledge

# Registries and accounts that serve Docker Hub's images under another name.
mirrors: [public.ecr.aws/docker, mirror.gcr.io, amd64, arm64v8]

# What container runtimes and device plugins put into a container.
injected: [/proc/*, /sys/*, /dev/*, /run/secrets/*, /var/run/secrets/*, "*-smi", nvidia-*,
           /usr/local/nvidia/*, /usr/local/bin/npu-smi, /usr/local/sbin/npu-smi, /usr/local/Ascend/driver/*,
           /usr/local/dcmi/*]

images:
  - {name: scratch, system: empty, cmd: []}
  - {name: debian, tag: ["7*", "8*", wheezy*, jessie*], system: gnu}
  - {name: debian, system: debian, cmd: [bash]}
  - {name: ubuntu, tag: [12.04*, 14.04*, 16.04*, trusty*, xenial*], system: gnu}
  - {name: ubuntu, system: ubuntu, cmd: [/bin/bash]}
  - {name: alpine, system: alpine, cmd: [/bin/sh]}
  - {name: busybox, system: busybox, cmd: [sh]}

  # Language images add their tools, and folders of their own, to a distribution.
  - {name: &languages [golang, rust, python, node, ruby, gcc], tag: ["*windows*", "*nanoserver*"]}
  - name: *languages
    tag: "*alpine*"
    system: alpine
    extended: true
    user: root
    lacks: [systemd-detect-virt, systemctl, bash, ld-linux*]
  # These versions came out after Debian 12, so a tag with no release name is that one or later.
  - &recent
    name: golang
    tag: [1.21*, 1.22*, 1.23*, 1.24*, 1.25*, 1.26*, 1.27*, "1", latest]
    system: debian
    extended: true
    user: root
    glibc: "2.36"
    lacks: &systemd [systemd-detect-virt, systemctl, init, /lib/systemd/systemd, /usr/lib/systemd/systemd]
  - {<<: *recent, name: rust, tag: [1.8*, 1.9*, "1", slim, latest]}
  - {name: *languages, system: debian, extended: true, user: root, lacks: *systemd}
  - &cuda {name: [nvcr.io/nvidia/cuda, nvidia/cuda], tag: "*ubuntu20.04", system: ubuntu, extended: true,
           glibc: "2.31", probablyLacks: *systemd}
  - {<<: *cuda, tag: "*ubuntu22.04", glibc: "2.35"}
  - {<<: *cuda, tag: "*ubuntu24.04", glibc: "2.39"}

  
  # Official images that Dockerfiles copy tools from, often without a tag.
  - name: [bash, caddy, composer, docker, gradle, haproxy, httpd, maven, nginx, php, postgres, redis, traefik]

  - {name: gcr.io/distroless/*, tag: "*debug*", lacks: *systemd}
  - &static {name: gcr.io/distroless/static*, system: distroless-static, cmd: [],
             tag: nonroot*, user: "65532", workdir: /home/nonroot}
  - {<<: *static, tag: latest*, user: "0", workdir: /}
  - {<<: *static, name: cgr.dev/chainguard/static, tag: latest, workdir: /}
  - &debian11 {<<: *static, name: [gcr.io/distroless/base*-debian11, gcr.io/distroless/cc-debian11],
               system: distroless, glibc: "2.31"}
  - {<<: *debian11, tag: latest*, user: "0", workdir: /}
  - &debian12 {<<: *debian11, name: [gcr.io/distroless/base*-debian12, gcr.io/distroless/cc-debian12], glibc: "2.36"}
  - {<<: *debian12, tag: latest*, user: "0", workdir: /}
  - &base {<<: *static, name: [gcr.io/distroless/base*, gcr.io/distroless/cc*], system: distroless}
  - {<<: *base, tag: latest*, user: "0", workdir: /}
  - {name: [gcr.io/distroless/java*, gcr.io/distroless/nodejs*], system: distroless, extended: true,
     lacks: [sh, bash, systemd-detect-virt, systemctl]}

  - {name: [registry.*.redhat.com/*ubi*-init, registry.redhat.io/*ubi*-init, redhat/ubi*-init],
     system: enterprise-linux, has: *systemd, cmd: [/sbin/init]}
  - &ubi8 {name: [registry.*redhat.*/ubi8-mi*, registry.*redhat.*/ubi8/ubi-mi*, redhat/ubi8-mi*],
           system: enterprise-linux, glibc: "2.28", lacks: *systemd}
  - {<<: *ubi8, name: [registry.*redhat.*/ubi9-mi*, registry.*redhat.*/ubi9/ubi-mi*, redhat/ubi9-mi*], glibc: "2.34"}
  - {name: [registry.*redhat.*/ubi8, registry.*redhat.*/ubi8/ubi, redhat/ubi8], system: enterprise-linux, glibc: "2.28"}
  - {name: [registry.*redhat.*/ubi9, registry.*redhat.*/ubi9/ubi, redhat/ubi9], system: enterprise-linux, glibc: "2.34"}
  - {name: centos, tag: ["7*", "8*", centos7*, centos8*], system: enterprise-linux, has: *systemd}
  - {name: &rebuilds [rockylinux, rockylinux/rockylinux, almalinux, oraclelinux, quay.io/centos/centos],
     tag: ["*minimal*", "*slim*"], system: enterprise-linux, probablyLacks: *systemd}
  - {name: *rebuilds, system: enterprise-linux}
  - {name: amazonlinux, tag: 2023*, system: gnu, glibc: "2.34", lacks: *systemd}
  - {name: amazonlinux, tag: ["2", 2.0.*], system: gnu, glibc: "2.26", lacks: *systemd}
  - {name: [fedora, registry.fedoraproject.org/fedora, registry.fedoraproject.org/fedora-minimal,
            quay.io/fedora/fedora, openeuler/openeuler],
     system: gnu, probablyLacks: *systemd}
  - {name: [opensuse/leap, opensuse/tumbleweed, registry.opensuse.org/opensuse/leap,
            registry.opensuse.org/opensuse/tumbleweed, registry.suse.com/bci/bci-base, registry.suse.com/suse/sle15],
     system: gnu, lacks: *systemd}
  - {name: registry.suse.com/bci/bci-init, system: gnu, extended: true, has: *systemd}
