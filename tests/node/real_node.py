"""A real kubelet and containerd in an emulated virtual machine, joined to a ControlPlane.

    with ControlPlane(folder, flags=SERVER_FLAGS) as cluster, Node(cluster, guest, images) as node:
        cluster.create(pod)
        node.wait_for(lambda: node.pods("app=agent"), "the pod")

`guest` is the folder that tools/install-guest.sh prints; its disk is never written to. The guest can
reach one address, that of the API server. One port on loopback leads to its kubelet.
"""

import json
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from control_plane import HOST, SERVICE_ADDRESS, ControlPlane, Json, free_ports

T = TypeVar("T")

# The API server fetches logs from the node by its name, which must therefore lead to loopback.
NODE_NAME = "localhost"
SERVER_FLAGS = [
    "--kubelet-preferred-address-types=Hostname",
    "--kubelet-client-certificate=client.crt",
    "--kubelet-client-key=client.key",
]
WAIT_SECONDS = 600
SCRIPTS = Path(__file__).parent / "guest"
# With fixed addresses (norandmaps), QEMU translates runc once and not for every container.
KERNEL_FLAGS = "console=ttyS0 quiet panic=-1 mitigations=off no_timer_check norandmaps nosoftlockup"


class Node:
    """`images` is an OCI archive. Its tag T becomes example.test/node:T, and `tools` is the sandbox."""

    def __init__(self, cluster: ControlPlane, guest: Path, images: bytes):
        self.cluster = cluster
        self.console = cluster.folder / "console.log"
        self._guest = guest
        self._images = images

    def __enter__(self) -> "Node":
        self.cluster.start_controllers()
        self._publish_authority()
        (port,) = free_ports(1)
        command = self._qemu_command(self._ram_disk(port), port)
        # QEMU keeps the guest's writes in TMPDIR.
        env = {**self.cluster.env, "TMPDIR": str(self.cluster.folder)}
        with self.console.open("wb") as log:
            self._qemu = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            self.wait_for(lambda: is_ready(self.get(f"/api/v1/nodes/{NODE_NAME}")), "the node to be ready")
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self._qemu.kill()
        self._qemu.wait()

    def wait_for(self, look: Callable[[], T], what: str) -> T:
        """The first result of `look` that is true."""
        deadline = time.monotonic() + WAIT_SECONDS
        while not (result := look()):
            if self._qemu.poll() is not None:
                raise RuntimeError(f"the guest stopped before {what}:\n{self._last_words()}")
            if time.monotonic() > deadline:
                raise TimeoutError(f"waited {WAIT_SECONDS} s for {what}:\n{self._last_words()}")
            time.sleep(0.5)
        return result

    def get(self, path: str) -> Json:
        return self.cluster.request("GET", path).body

    def pods(self, labels: str) -> list[Json]:
        return list(self.get(f"/api/v1/pods?labelSelector={labels}").get("items", []))

    def events(self, pod: Json) -> list[Json]:
        about = f"involvedObject.uid={pod['metadata']['uid']}"
        return list(self.get(f"/api/v1/events?fieldSelector={about}").get("items", []))

    def kubectl(self, *arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        command = ["kubectl", f"--cache-dir={self.cluster.folder / 'kubectl'}", *arguments]
        return subprocess.run(
            command, env=self.cluster.env, input=stdin, capture_output=True, text=True, timeout=WAIT_SECONDS
        )

    def _last_words(self) -> str:
        return self.console.read_text(errors="replace")[-6000:]

    def _publish_authority(self) -> None:
        """Every pod with a token mounts this ConfigMap."""
        metadata = {"name": "kube-root-ca.crt"}
        data = {"ca.crt": self.cluster.ca.read_text()}
        self.cluster.create({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data})

    def _ram_disk(self, port: int) -> Path:
        """Holds all that differs from run to run, under /seed."""
        root = self.cluster.folder / "ram-disk"
        seed = root / "seed"
        shutil.copytree(SCRIPTS, seed)
        shutil.copytree(self._guest / "modules", root / "modules")
        (root / "bin").mkdir()
        shutil.copy(self._guest / "busybox", root / "bin")
        (seed / "init.sh").rename(root / "init").chmod(0o755)
        for name in ("ca.crt", "server.crt", "server.key"):
            shutil.copy(self.cluster.folder / name, seed)
        (seed / "images.tar").write_bytes(self._images)
        (seed / "kubelet.json").write_text(json.dumps(kubelet_configuration(port)))
        kubeconfig = json.loads(self.cluster.kubeconfig.read_text())
        inside = {"server": f"https://{SERVICE_ADDRESS}", "certificate-authority": "/seed/ca.crt"}
        kubeconfig["clusters"][0]["cluster"] = inside
        (seed / "kubeconfig").write_text(json.dumps(kubeconfig))

        archive = root.with_suffix(".cpio")
        names = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
        cpio = [str(self._guest / "busybox"), "cpio", "-o", "-H", "newc", "-R", "0:0", "-F", str(archive)]
        subprocess.run(cpio, cwd=root, input=names.encode(), check=True, capture_output=True)
        return archive

    def _qemu_command(self, ram_disk: Path, port: int) -> list[str]:
        # The guest's network is the start of the service range, so a pod on the host's network finds
        # the API server with no kube-proxy. Only the `cmd:` form carries more than one connection.
        network = [
            "user,id=net,restrict=on,ipv6=off",
            f"net={SERVICE_ADDRESS}/24",
            f"guestfwd=tcp:{SERVICE_ADDRESS}:443-cmd:'{self._guest}/busybox' nc {HOST} {self.cluster.port}",
            f"hostfwd=tcp:{HOST}:{port}-:{port}",
        ]
        return [
            "qemu-system-x86_64",
            *("-accel", "tcg", "-smp", "1", "-m", "2048"),
            *("-nodefaults", "-no-reboot", "-display", "none", "-serial", "stdio"),
            *("-kernel", str(self._guest / "kernel"), "-initrd", str(ram_disk), "-append", KERNEL_FLAGS),
            *("-drive", f"file={self._guest / 'disk'},format=raw,if=virtio,snapshot=on"),
            *("-netdev", ",".join(network), "-device", "virtio-net-pci,netdev=net,romfile="),
            *("-device", "virtio-rng-pci"),
        ]


def kubelet_configuration(port: int) -> Json:
    return {
        "apiVersion": "kubelet.config.k8s.io/v1beta1",
        "kind": "KubeletConfiguration",
        "port": port,
        "tlsCertFile": "/seed/server.crt",
        "tlsPrivateKeyFile": "/seed/server.key",
        "authentication": {"x509": {"clientCAFile": "/seed/ca.crt"}, "webhook": {"enabled": False}},
        "authorization": {"mode": "AlwaysAllow"},
        "cgroupDriver": "cgroupfs",
        "makeIPTablesUtilChains": False,
        # No image is removed, no pod evicted, no slow call given up and no event dropped.
        "imageGCHighThresholdPercent": 100,
        "evictionHard": {"memory.available": "1Mi"},
        "runtimeRequestTimeout": f"{WAIT_SECONDS}s",
        "eventRecordQPS": 0,
    }


def is_ready(pod_or_node: Json) -> bool:
    status = pod_or_node.get("status")
    # In the reply for an absent object, `status` is the word "Failure".
    conditions = status.get("conditions", []) if isinstance(status, dict) else []
    return any(each["type"] == "Ready" and each["status"] == "True" for each in conditions)
