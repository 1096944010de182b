#!/bin/busybox sh
# shellcheck shell=dash
# The first process of the guest, in its RAM disk: finds the real disk and hands over to boot.sh.
set -e
/bin/busybox --install -s /bin
for module in /modules/*; do insmod "$module"; done
mkdir -p /dev /disk
mount -t devtmpfs devtmpfs /dev
until [ -b /dev/vda ]; do sleep 1; done
mount -t ext4 /dev/vda /disk
mkdir -p /disk/dev
mount --move /dev /disk/dev
cp -a /seed /disk/
exec switch_root /disk /bin/busybox sh /seed/boot.sh
