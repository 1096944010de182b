#!/bin/sh
# Installs from conda-forge the programs that Debian lacks: Helm 3 and 4, Kubernetes' control
# plane, ruff, actionlint, and zig, which compiles for macOS. Prints the folder to put in PATH.
# What is already there is kept.
set -eu
root=${PREFLIGHT_ORACLES:-${XDG_CACHE_HOME:-$HOME/.cache}/preflight-oracles}

# provide ENVIRONMENT PACKAGE...
provide() {
    prefix=$root/$1
    shift
    [ ! -f "$prefix/.complete" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "install-oracles: micromamba is needed to install $*" >&2
        exit 1
    fi
    echo "Installing from conda-forge: $*" >&2
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$@" >&2
    touch "$prefix/.complete"
}

provide helm-3.19 kubernetes-helm=3.19
provide helm-4.2 kubernetes-helm=4.2
provide kubernetes-1.34 kubernetes-server=1.34 kubernetes-client=1.34
provide ruff-0.16 ruff=0.16
provide actionlint-1.7 actionlint=1.7
provide zig-0.15 zig=0.15

mkdir -p "$root/bin"
ln -sf ../helm-3.19/bin/helm ../ruff-0.16/bin/ruff "$root/bin/"
ln -sf ../actionlint-1.7/bin/actionlint ../zig-0.15/bin/zig "$root/bin/"
ln -sf ../helm-4.2/bin/helm "$root/bin/helm4"
for program in kubectl kube-apiserver kube-controller-manager kube-scheduler; do
    ln -sf "../kubernetes-1.34/bin/$program" "$root/bin/"
done
echo "$root/bin"
