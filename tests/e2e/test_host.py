"""`facts --host` on root folders of our own, and the collector's manifests."""

import socket

import pytest
import yaml
from samples import daemonset
from support import ROOT, findings, run, write

X86 = {"proc/cpuinfo": "processor\t: 0\nflags\t\t: fpu lm\n"}
ARM = {"proc/cpuinfo": "processor\t: 0\nFeatures\t: fp asimd\nCPU architecture: 8\n"}
DMI = "sys/class/dmi/id/"
AGENT = daemonset(
    {"volumeMounts": [{"name": "config", "mountPath": "/a"}]},
    volumes=[{"name": "config", "hostPath": {"path": "/opt/agent.conf", "type": "File"}}],
)


def host(root, *args):
    done = run("facts", "--host", "--root", root, "--node", "worker", *args)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)


@pytest.mark.parametrize(
    ("files", "architecture", "virtualization"),
    [
        (X86, "amd64", "none"),
        ({"proc/cpuinfo": "flags\t: lm hypervisor\n"}, "amd64", "vm"),
        (ARM, "arm64", "unknown"),
        ({**X86, DMI + "product_name": "Google Compute Engine\n"}, "amd64", "none"),
        (
            {"proc/cpuinfo": "flags: lm hypervisor\n", DMI + "product_name": "Google Compute Engine\n"},
            "amd64",
            "google",
        ),
        ({"proc/sys/kernel/arch": "armv7l\n"}, "arm", "unknown"),
        (
            {
                "proc/sys/kernel/arch": "ppc64le\n",
                "proc/device-tree/ibm,partition-name": "a",
                "proc/device-tree/hmc-managed?": "",
            },
            "ppc64le",
            "powervm",
        ),
        (
            {**ARM, DMI + "sys_vendor": "QEMU\n", DMI + "product_name": "KVM Virtual Machine\n"},
            "arm64",
            "kvm",
        ),
        ({**ARM, DMI + "sys_vendor": "Amazon EC2\n", DMI + "product_name": "m7g.large\n"}, "arm64", "amazon"),
        ({**ARM, DMI + "sys_vendor": "Amazon EC2\n", DMI + "product_name": "m7g.metal\n"}, "arm64", "none"),
        ({**ARM, DMI + "sys_vendor": "Acme\n", DMI + "product_name": "Rack 2280\n"}, "arm64", "none"),
        ({**ARM, DMI + "sys_vendor": "Acme Cloud\n"}, "arm64", "unknown"),
        ({**ARM, "proc/device-tree/fw-cfg@9020000/name": "fw-cfg\0"}, "arm64", "qemu"),
        ({**ARM, "proc/device-tree/hypervisor/compatible": "xen,xen\0"}, "arm64", "xen"),
        ({**X86, "proc/xen/capabilities": "control_d\n"}, "amd64", "none"),
        ({"sbin/init": b"\x7fELF\2\1\1" + bytes(9) + b"\2\0\xb7\0\1" + bytes(43)}, "arm64", "unknown"),
    ],
)
def test_the_machine(tmp_path, files, architecture, virtualization):
    facts = host(write(tmp_path, files))
    assert (facts["architecture"], facts["virtualization"]) == (architecture, virtualization)


def test_system_runtime_kubelet_and_devices(tmp_path, monkeypatch):
    device = "sys/bus/pci/devices/0000:00:16.0/"
    files = {device + "class": "0x120000\n", device + "vendor": "0x19e5\n", device + "device": "0xd500\n"}
    files["usr/lib/os-release"] = 'NAME=Demo\nPRETTY_NAME="Demo Linux 1.0"\n'
    write(tmp_path, {**files, "var/lib/k0s/kubelet/pods/x": "", "run/k0s/x": ""})
    monkeypatch.chdir(tmp_path)
    with socket.socket(socket.AF_UNIX) as runtime:
        runtime.bind("run/k0s/containerd.sock")
    facts = host(tmp_path)
    assert (facts["os"], facts["containerRuntime"]) == ("Demo Linux 1.0", "containerd")
    assert facts["kubeletRoot"] == "/var/lib/k0s/kubelet"
    assert facts["pciDevices"] == [{"class": "1200", "vendor": "19e5", "device": "d500"}]
    assert facts["paths"]["/run/k0s/containerd.sock"] == "socket"
    assert facts["paths"]["/etc/hdcBasic.cfg"] == "absent"
    write(tmp_path, {"proc/7/cmdline": "/usr/bin/kubelet\0--root-dir\0/data/kubelet\0"})
    assert host(tmp_path)["kubeletRoot"] == "/data/kubelet"


def test_a_kubelet_with_no_flag_has_the_default_root_though_nothing_is_seen_in_it(tmp_path):
    (tmp_path / "var/lib/kubelet").mkdir(parents=True)
    assert "kubeletRoot" not in host(tmp_path)
    write(tmp_path, {"proc/7/cmdline": "/usr/bin/kubelet\0"})
    assert host(tmp_path)["kubeletRoot"] == "/var/lib/kubelet"


def test_links_stay_inside_the_root(tmp_path):
    write(tmp_path, {"real/file": "", "proc/1/mounts": "a / ext4 ro 0 0\nb /real ext4 rw 0 0\n"})
    for name, target in {
        "in": "/real",
        "up": "../../../real/file",
        "out": "/etc/passwd",
        "loop": "loop",
    }.items():
        (tmp_path / name).symlink_to(target)
    asked = ["/in/file", "/in/new", "/up", "/out", "/loop"]
    facts = host(tmp_path, *(f"--path={path}" for path in asked))
    assert [facts["paths"].get(path) for path in asked] == ["file", "absent", "file", "absent", None]
    assert "/out" in facts["readOnly"] and "/in/new" not in facts["readOnly"]


def test_a_manifests_paths_are_looked_at_and_then_checked(tmp_path):
    write(tmp_path, {"pod.yaml": AGENT, "root/opt/agent.conf/x": ""})
    write(tmp_path, {"facts.yaml": yaml.dump(host(tmp_path / "root", tmp_path / "pod.yaml"))})
    found = findings("check", "pod.yaml", "--facts", "facts.yaml", cwd=tmp_path)
    assert [f["rule"] for f in found] == ["host-path-mismatch"]


@pytest.mark.parametrize(
    ("on_host", "also_mounted", "fails"),
    [("opt/other", "/srv", True), ("opt/agent/other", "/srv", False), ("opt/other", "/opt/agent", False)],
)
def test_a_file_is_created_only_in_a_folder_that_is_there(tmp_path, on_host, also_mounted, fails):
    agent = daemonset(
        {"volumeMounts": [{"name": "lock", "mountPath": "/a"}, {"name": "data", "mountPath": "/b"}]},
        volumes=[
            {"name": "lock", "hostPath": {"path": "/opt/agent/lock", "type": "FileOrCreate"}},
            {"name": "data", "hostPath": {"path": also_mounted, "type": "DirectoryOrCreate"}},
        ],
    )
    write(tmp_path, {"pod.yaml": agent, f"root/{on_host}": ""})
    write(tmp_path, {"facts.yaml": yaml.dump(host(tmp_path / "root", tmp_path / "pod.yaml"))})
    found = findings("check", "pod.yaml", "--facts", "facts.yaml", cwd=tmp_path)
    assert ["makes no folders" in f["message"] for f in found] == [True] * fails


def test_the_collector_is_sound_and_its_command_runs(tmp_path):
    printed = run("facts", "--collector", "-", stdin=AGENT).stdout
    assert findings("lint", "-", stdin=printed) == []
    container = list(yaml.safe_load_all(printed))[1]["spec"]["template"]["spec"]["initContainers"][0]
    stand_ins = {"/host": tmp_path, "$(NODE_NAME)": "worker"}
    arguments = [stand_ins.get(word, word) for word in container["command"][1:] + container["args"]]
    assert yaml.safe_load(run(*arguments).stdout)["paths"]["/opt/agent.conf"] == "absent"
    assert findings("lint", ROOT / "Dockerfile") == []


def test_a_host_with_no_name_is_described_and_then_matches_no_node(tmp_path):
    done = run("facts", "--host", "--root", tmp_path)
    assert done.returncode == 0 and "--node" in done.stdout
    node = "apiVersion: v1\nkind: Node\nmetadata: {name: worker}\n---\n"
    write(tmp_path, {"facts.yaml": node + done.stdout})
    account = "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: agent}\n"
    assert (
        "no Node has that name" in run("check", "-", "--facts", tmp_path / "facts.yaml", stdin=account).stdout
    )
