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

has_header() {
    # shellcheck disable=SC2086 # CC may be several words, such as "ccache gcc"
    echo "#include <$1>" | ${CC:-cc} ${CPPFLAGS:-} -DPCRE2_CODE_UNIT_WIDTH=8 -E - >/dev/null 2>&1
}

# Prints the Debian packages that the build needs and this machine lacks. Without a compiler
# there is no telling which libraries are there, so it names them all.
missing_packages() {
    command -v make >/dev/null || printf ' make'
    has_header stdio.h || printf ' gcc libc6-dev'
    for pair in yaml.h=libyaml-dev libfyaml.h=libfyaml-dev pcre2.h=libpcre2-dev \
        cjson/cJSON.h=libcjson-dev archive.h=libarchive-dev openssl/evp.h=libssl-dev \
        curl/curl.h=libcurl4-openssl-dev crypt.h=libcrypt-dev; do
        has_header "${pair%=*}" || printf ' %s' "${pair#*=}"
    done
}

# Builds in a folder of its own and renames the result, so that a second run that starts at the
# same time, or after an interrupted one, never meets half a build.
build() {
    missing=$(missing_packages)
    if [ -n "$missing" ]; then
        echo "preflight: cannot build on first use; missing:$missing" >&2
        echo "on Debian or Ubuntu: sudo apt-get install$missing" >&2
        exit 2
    fi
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
