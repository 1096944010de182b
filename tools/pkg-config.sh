#!/bin/sh
# Runs pkg-config. On a Mac it also looks in the folders of the Homebrew packages that are
# "keg-only", which pkg-config would not find by itself.
set -eu
if [ "$(uname -s)" = Darwin ]; then
    # A Git client that was not started from a terminal runs hooks without Homebrew in PATH.
    PATH=$PATH:/opt/homebrew/bin:/usr/local/bin
    prefix=${HOMEBREW_PREFIX:-$(brew --prefix 2>/dev/null || true)}
    for formula in libarchive curl openssl@3; do
        PKG_CONFIG_PATH=${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$prefix/opt/$formula/lib/pkgconfig
    done
    export PKG_CONFIG_PATH
fi
exec "${PKG_CONFIG:-pkg-config}" "$@"
