#!/bin/sh
# Installs the Debian packages of the named groups (build, test, lint, oracles, node) that are
# missing. On a Mac it installs Homebrew's. On other systems it only says what is needed.
set -eu

packages_of() {
    case $1 in
    build) echo gcc make pkgconf libc6-dev libyaml-dev libfyaml-dev libpcre2-dev libcjson-dev \
        libarchive-dev libssl-dev libcurl4-openssl-dev libcrypt1 ;;
    test) echo libcmocka-dev python3-pytest python3-pytest-xdist python3-yaml python3-jsonschema \
        git patch openssl tzdata ;;
    lint) echo clang clang-format clang-tidy libclang-rt-dev shellcheck mypy python3-typeshed ;;
    oracles) echo etcd-server skopeo umoci docker-registry apache2-utils pre-commit npm zsh fish \
        man-db dpkg-dev zstd curl ;;
    node) echo etcd-server qemu-system-x86 mmdebstrap kmod e2fsprogs ;;
    *) echo "install-packages: unknown group $1" >&2 && exit 2 ;;
    esac
}

formulae_of() {
    case $1 in
    build) echo pkgconf libyaml libfyaml pcre2 cjson libarchive openssl@3 curl libxcrypt ;;
    test) echo cmocka ;;
    *) echo "install-packages: the group $1 needs Debian" >&2 && exit 2 ;;
    esac
}

if [ "$(uname -s)" = Darwin ]; then
    wanted=
    for group in "$@"; do wanted="$wanted $(formulae_of "$group")"; done
    if ! command -v brew >/dev/null; then
        echo "Homebrew is not installed. If the build fails, install it and run: brew install$wanted"
        exit 0
    fi
    missing=
    for formula in $wanted; do
        brew list --versions "$formula" >/dev/null || missing="$missing $formula"
    done
    [ -n "$missing" ] || exit 0
    echo "Installing Homebrew packages:$missing"
    # shellcheck disable=SC2086 # a list of words
    exec brew install $missing
fi

wanted=
for group in "$@"; do wanted="$wanted $(packages_of "$group")"; done

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is not a Debian system. If the build fails, install your system's form of:$wanted"
    exit 0
fi

missing=
for package in $wanted; do
    # npm is often installed from elsewhere, and Debian's would conflict with it.
    if [ "$package" = npm ] && command -v npm >/dev/null; then continue; fi
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
if [ "$(id -u)" -ne 0 ]; then
    as_root=sudo
    if ! command -v sudo >/dev/null; then
        echo "Packages are missing and there is no sudo. As root, run: apt-get install$missing" >&2
        exit 1
    fi
fi
echo "Installing Debian packages${as_root:+ with sudo}:$missing"
$as_root apt-get update -qq
# shellcheck disable=SC2086 # a list of words
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
