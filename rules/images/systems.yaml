# What the base image of each distribution holds. docs/images.md describes the format.
apiVersion: preflight/v1
kind: ImageKnowledge
systems:
  - {name: empty, libc: none, folders: []}

  - &debian
    name: debian
    libc: glibc
    manager: apt
    folders: &folders [/bin, /sbin, /lib, /lib32, /lib64, /libx32, /boot, /etc, /home, /root, /run, /tmp, /var,
                       /usr/bin, /usr/sbin, /usr/lib, /usr/lib32, /usr/lib64, /usr/libexec, /usr/include,
                       /usr/share, /usr/src, /usr/local/share, /usr/local/sbin/unminimize]
    emptyFolders: &empty [/media, /mnt, /opt, /srv, /usr/games, /usr/local/bin, /usr/local/etc, /usr/local/games,
                          /usr/local/include, /usr/local/lib, /usr/local/lib64, /usr/local/libexec,
                          /usr/local/man, /usr/local/src]
    has: [sh, bash, env, cat, sleep]
    lacks: [systemd-detect-virt, systemctl, init, /lib/systemd/systemd, /usr/lib/systemd/systemd, dmidecode,
            curl, wget, python, python3, ash, zsh, ld-musl-*]
    releases:
      - {codename: stretch, version: "9", glibc: "2.24"}
      - {codename: buster, version: "10", glibc: "2.28"}
      - {codename: bullseye, version: "11", glibc: "2.31"}
      - {codename: bookworm, version: "12", glibc: "2.36"}
      - {codename: trixie, version: "13", glibc: "2.41"}

  - <<: *debian
    name: ubuntu
    releases:
      - {codename: bionic, version: "18.04", glibc: "2.27"}
      - {codename: focal, version: "20.04", glibc: "2.31"}
      - {codename: jammy, version: "22.04", glibc: "2.35"}
      - {codename: noble, version: "24.04", glibc: "2.39"}

  - name: alpine
    libc: musl
    manager: apk
    folders: *folders
    emptyFolders: *empty
    has: [sh, ash, env, cat, sleep, wget, init]
    lacks: [systemd-detect-virt, systemctl, dmidecode, bash, curl, python, python3, perl, zsh, ld-linux*]

  - name: busybox
    folders: *folders
    emptyFolders: *empty
    has: [sh, ash, env, cat, sleep, wget, init]
    lacks: [systemd-detect-virt, systemctl, dmidecode, bash, curl, python, python3, perl, zsh]

  # Any other distribution with glibc and bash. Their images differ on systemd: see images.yaml.
  - &gnu
    name: gnu
    libc: glibc
    folders: [/]
    has: [sh, bash, env, cat, sleep]
    lacks: [ld-musl-*]

  # Red Hat Enterprise Linux and its rebuilds.
  - <<: *gnu
    name: enterprise-linux
    manager: rpm
    releases:
      - {codename: centos7, version: "7", glibc: "2.17"}
      - {codename: stream8, version: "8", glibc: "2.28"}
      - {codename: stream9, version: "9", glibc: "2.34"}
      - {codename: stream10, version: "10", glibc: "2.39"}

  # Certificates, time zones and users; no program and no C library.
  - name: distroless-static
    libc: none
    folders: [/etc, /var, /home, /root, /run, /tmp, /usr/share, /usr/lib/os-release]
    emptyFolders: [/bin, /boot, /lib, /sbin, /usr/bin, /usr/sbin, /usr/include, /usr/src]

  - name: distroless
    libc: glibc
    folders: [/etc, /var, /home, /root, /run, /tmp, /lib, /lib64, /usr/lib, /usr/lib64, /usr/share,
              /usr/bin/c_rehash, /usr/bin/openssl, /usr/sbin/tzconfig]
    emptyFolders: [/bin, /boot, /sbin, /usr/include, /usr/src]
    lacks: [ld-musl-*, /lib/systemd/systemd, /usr/lib/systemd/systemd]
