# What packages and commands add to a stage of a Dockerfile.
apiVersion: preflight/v1
kind: ImageKnowledge

# A package brings one of these programs only if an entry below says so.
tracked: [systemd-detect-virt, systemctl, init, /lib/systemd/systemd, /usr/lib/systemd/systemd, dmidecode]

# A package that is described here brings none of these, unless its entry says so.
common: [sh, bash, ash, zsh, curl, wget, python, python3, ld-linux*, ld-musl-*]

packages:
  - {manager: apt, names: [systemd], brings: [systemd-detect-virt, systemctl, /lib/systemd/systemd, /usr/lib/systemd/systemd]}
  - {manager: apt, names: [systemd-sysv], brings: [init], depends: [systemd]}
  - {manager: apt, names: [sysvinit-core, runit-init, finit-sysv], brings: [init]}
  - {manager: apt, names: [systemctl], brings: [systemctl]}
  - manager: apt
    names: [libnss-systemd, netplan.io, systemd-container, systemd-coredump, systemd-homed,
            systemd-journal-remote, systemd-oomd, systemd-resolved, systemd-timesyncd]
    depends: [systemd]
  - manager: apt
    names: [init, dbus-user-session, firewalld, libpam-systemd, libvirt-daemon-system, network-manager,
            packagekit, policykit-1, snapd, systemd-cron, tuned, ubuntu-minimal, ubuntu-server,
            ubuntu-standard]
    depends: [systemd-sysv]
  # These pull systemd in on some releases, or through what they recommend.
  - manager: apt
    names: [chromium, cloud-init, default-jdk, default-jre, firefox-esr, libgtk-3-0, polkitd,
            software-properties-common]
    mayDepend: [systemd-sysv]
  - manager: apt
    names: [docker.io, docker-ce, ntp, openssh-server, podman, postgresql, qemu-system-x86, ssh, udisks2]
    recommends: [systemd-sysv]

  - {manager: rpm, names: [systemd], brings: [systemd-detect-virt, systemctl, init, /lib/systemd/systemd, /usr/lib/systemd/systemd]}
  - manager: rpm
    names: [systemd-container, systemd-networkd, systemd-pam, systemd-resolved, systemd-sysv,
            systemd-sysvinit, systemd-sysvcompat, systemd-udev, udev]
    depends: [systemd]
  - manager: rpm
    names: [NetworkManager, chrony, cronie, dbus, device-mapper, device-mapper-multipath, firewalld,
            httpd, initscripts, iputils, iscsi-initiator-utils, lvm2, nfs-utils, nginx, openssh-server,
            polkit, rdma-core, rsyslog, tuned]
    mayDepend: [systemd]

  - {manager: apk, names: [gcompat, libc6-compat, glibc], brings: [ld-linux*]}
  - {manager: apt, names: [musl], brings: [ld-musl-*]}
  - {manager: apk, names: [python3], brings: [python3, python]}
  - {names: [python3], brings: [python3]}
  - {names: [bash], brings: [bash]}
  - {names: [curl], brings: [curl]}
  - {names: [wget], brings: [wget]}
  - {names: [dmidecode], brings: [dmidecode]}

  - names: [ca-certificates, coreutils, dumb-init, iproute2, iptables, jq, kmod, libgcc, libstdc++,
            libsystemd0, openssl, pciutils, procps, strace, su-exec, tini, tzdata, unzip]
    brings: []

commands:
  # These add no program, but for the files that their output is redirected to.
  inert: [":", "[", "[[", addgroup, adduser, cat, chage, chgrp, chown, chpasswd, date, echo, exit, "false",
          getent, grep, groupadd, groupmod, head, id, ldconfig, ldd, locale-gen, localedef, ls, passwd,
          printf, pwd, set, setcap, sha256sum, sha512sum, sleep, sort, tail, test, "true", umask, uname,
          update-ca-certificates, update-ca-trust, useradd, userdel, usermod, which]
  # These write files, but no tracked program unless their arguments name it.
  local: [apt-key, awk, bundle, cargo, curl, cut, dos2unix, gem, git, go, gpg, npm, pip, pip3, pnpm, sed,
          strip, tee, tr, wget, yarn]
