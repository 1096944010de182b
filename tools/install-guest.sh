#!/bin/sh
# Builds the virtual machine of `make test-node` from Debian's packages and conda-forge's kubelet,
# and prints its folder. The kubelet is put only on the guest's disk: run on this machine, it
# would take over its mounts and cgroups. A guest that is already there is kept.
set -eu
root=${PREFLIGHT_ORACLES:-${XDG_CACHE_HOME:-$HOME/.cache}/preflight-oracles}
# Raise the last number whenever this script makes something else.
guest=$root/guest-1.34-1
PATH=$PATH:/usr/sbin:/sbin

unpack_debian() {
    # `extract` runs no package's scripts, so it needs no chroot and takes seconds.
    mmdebstrap --quiet --variant=extract \
        --include=linux-image-cloud-amd64,busybox-static,containerd,runc,containernetworking-plugins \
        bookworm "$work/debian.tar"
    mkdir "$disk"
    tar -C "$disk" -xf "$work/debian.tar" --exclude=./dev --exclude=./usr/share --exclude=./var
}

add_kubelet() {
    micromamba create -q -y -p "$work/conda" -c conda-forge kubernetes-node=1.34
    cp "$work/conda/bin/kubelet" "$disk/usr/bin/"
}

# The modules are numbered in the order in which they must be loaded.
take_kernel() {
    version=$(ls "$disk/lib/modules")
    depmod -b "$disk" "$version"
    modprobe -d "$disk" -S "$version" --show-depends \
        -a virtio_pci virtio_blk virtio_net virtio_rng overlay veth >"$work/modules"
    mkdir "$made/modules"
    awk '$1 == "insmod" && !seen[$2]++ { print 10 + count++, $2 }' "$work/modules" |
        while read -r number module; do
            cp "$module" "$made/modules/$number-${module##*/}"
        done
    mv "$disk/boot/vmlinuz-$version" "$made/kernel"
    rm -r "$disk/lib/modules"
}

build() {
    if [ "$(uname -sm)" != "Linux x86_64" ] || ! command -v micromamba >/dev/null; then
        echo "install-guest: the guest needs Linux on x86-64, and micromamba"
        exit 1
    fi
    echo "Building the guest in $guest"
    mkdir -p "$root"
    work=$(mktemp -d "$guest.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    disk=$work/disk made=$work/made
    mkdir "$made"
    unpack_debian
    add_kubelet
    take_kernel
    cp "$disk/bin/busybox" "$made/"
    mkfs.ext4 -q -O ^has_journal -d "$disk" "$made/disk" 4G
    mv -T "$made" "$guest"
}

[ -d "$guest" ] || build >&2
echo "$guest"
