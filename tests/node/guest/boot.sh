# shellcheck shell=dash
# Makes a node of the guest. If this script ends, the guest powers off and the tests say why.
set -e
export PATH=/usr/bin:/usr/sbin:/bin:/sbin
/bin/busybox --install -s /bin

mkdir -p /proc /sys /run /tmp /dev/pts /dev/shm /var/lib /var/log
ln -s /run /var/run
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t cgroup2 cgroup2 /sys/fs/cgroup
mount -t devpts devpts /dev/pts
mount -t tmpfs -o mode=755 tmpfs /run
mount --make-rshared /

hostname localhost
echo '127.0.0.1 localhost' >/etc/hosts
echo 'root:x:0:0::/:/bin/sh' >/etc/passwd
: >/etc/resolv.conf
ip link set lo up
ip link set eth0 up
ip address add 10.96.0.15/24 dev eth0
# The kubelet wants a default route. QEMU drops what is sent there.
ip route add default via 10.96.0.2

# What the hostPath cases find on the node.
mkdir -p /srv/folder /srv/read-only
: >/srv/file
mount -t tmpfs -o ro tmpfs /srv/read-only

# Go's collector is dear under emulation, and memory is not.
export GOGC=400
containerd --config /seed/containerd.toml &
until [ -S /run/containerd/containerd.sock ]; do sleep 1; done
ctr --connect-timeout 10m -n k8s.io images import --all-platforms --base-name example.test/node /seed/images.tar
# The kubelet gives up on some slow starts, and expects to be started again.
for attempt in 1 2 3; do
    kubelet --config /seed/kubelet.json --kubeconfig /seed/kubeconfig --node-ip 10.96.0.15 \
        --housekeeping-interval 5m || echo "the kubelet ended, on attempt $attempt"
done
