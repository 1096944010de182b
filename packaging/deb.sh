#!/bin/sh
# Turns an installed tree into a Debian package; `make deb` runs it.
# Usage: deb.sh WORK NAME VERSION OUTPUT, with the tree in WORK/root.
set -eu
umask 022

work=$1 name=$2 version=$3 output=$4
root=$work/root

if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "make deb needs the package dpkg-dev" >&2
    exit 1
fi

strip --strip-unneeded "$root/usr/bin/$name"
gzip -9n "$root/usr/share/man/man1/$name.1"
install -D -m 644 LICENSE "$root/usr/share/doc/$name/copyright"
install -m 644 README.md "$root/usr/share/doc/$name"
install -D -m 644 -t "$root/usr/share/doc/$name/docs" docs/*.md

# dpkg-shlibdeps wants to be in a source package.
mkdir -p "$work/debian" "$root/DEBIAN"
: >"$work/debian/control"
linked=$(cd "$work" && dpkg-shlibdeps -O "root/usr/bin/$name" | sed 's/^shlibs:Depends=//')
[ -n "$linked" ]

# Loaded on first use, so dpkg-shlibdeps does not see them.
loaded='libcrypt1, libarchive13 | libarchive13t64, libcurl4 | libcurl4t64, libssl3 | libssl3t64'

cat >"$root/DEBIAN/control" <<CONTROL
Package: $name
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEB_MAINTAINER:-The preflight authors <preflight@example.com>}
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: $linked, $loaded
Recommends: ca-certificates, git, tzdata
Section: devel
Priority: optional
Description: find what will break a Kubernetes install before it runs
 Checks Helm charts on every template branch, manifests, Dockerfiles and
 images, alone or against a cluster and its hosts.
CONTROL

dpkg-deb --root-owner-group -Zgzip --build "$root" "$output"
