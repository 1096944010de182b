#!/bin/sh
# Runs the preflight of this checkout with the given arguments, building it on first use.
# The hook, the GitHub Action, the GitLab job and the Helm plugin start here. It installs nothing.
set -eu

root=$(CDPATH='' cd -P -- "$(dirname -- "$0")/.." && pwd)
program=$root/build/first-use/preflight

is_current() {
    [ -x "$1" ] &&
        [ -z "$(find "$root/src" "$root/lint" "$root/rules" -type f -newer "$1" | head -n 1)" ]
}

is_mac() {
    [ "$(uname -s)" = Darwin ]
}

has_compiler() {
    # shellcheck disable=SC2086 # CC may be several words, such as "ccache gcc"
    echo '#include <stdio.h>' | ${CC:-cc} ${CPPFLAGS:-} -E - >/dev/null 2>&1
}

pkg_config() {
    sh "$root/tools/pkg-config.sh" "$@" >/dev/null 2>&1
}

# name_package DEBIAN HOMEBREW
name_package() {
    if is_mac; then printf ' %s' "$2"; else printf ' %s' "$1"; fi
}

# need_library PKG-CONFIG-NAME DEBIAN HOMEBREW
need_library() {
    pkg_config --exists "$1" || name_package "$2" "$3"
}

# Prints the packages that the build needs and this machine lacks. Without pkg-config there is no
# telling which libraries are there, so it names them all.
missing_packages() {
    command -v make >/dev/null || printf ' make'
    has_compiler || printf ' gcc libc6-dev'
    pkg_config --version || name_package pkgconf pkgconf
    need_library yaml-0.1 libyaml-dev libyaml
    need_library libfyaml libfyaml-dev libfyaml
    need_library libpcre2-8 libpcre2-dev pcre2
    need_library libcjson libcjson-dev cjson
    need_library libarchive libarchive-dev libarchive
    need_library libcrypto libssl-dev openssl@3
    need_library libcurl libcurl4-openssl-dev curl
}

stop_if_unable_to_build() {
    if is_mac && ! has_compiler; then
        echo "preflight: cannot build on first use; there is no C compiler" >&2
        echo "on macOS: xcode-select --install" >&2
        exit 2
    fi
    missing=$(missing_packages)
    [ -n "$missing" ] || return 0
    echo "preflight: cannot build on first use; missing:$missing" >&2
    if is_mac; then
        echo "on macOS: brew install$missing" >&2
    else
        echo "on Debian or Ubuntu: sudo apt-get install$missing" >&2
    fi
    exit 2
}

# Builds in a folder of its own and renames the result, so that a second run that starts at the
# same time, or after an interrupted one, never meets half a build.
build() {
    stop_if_unable_to_build
    echo "preflight: building on first use" >&2
    scratch=$(mktemp -d "$root/build/first-use/scratch.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    trap 'exit 130' INT TERM
    folder=${scratch#"$root/"}
    jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
    if ! MAKEFLAGS='' make -s -C "$root" -j "$jobs" BUILD="$folder" "$folder/preflight" \
        >"$scratch/log" 2>&1 </dev/null; then
        tail -n 20 "$scratch/log" >&2
        echo "preflight: the build in $root failed" >&2
        exit 2
    fi
    mv -f "$scratch/preflight" "$program"
}

if is_current "$root/build/preflight"; then
    program=$root/build/preflight
elif ! is_current "$program"; then
    mkdir -p "$root/build/first-use"
    (
        # The lock only saves the second run from building too.
        if command -v flock >/dev/null; then flock 9; fi
        is_current "$program" || build
    ) 9>"$root/build/first-use/lock"
fi
exec "$program" "$@"
