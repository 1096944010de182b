"""Rule packs: a user's own, the messages for a wrong one, and each of ours."""

import re

import pytest
from samples import daemonset
from support import ROOT, findings, run, write

HEAD = "apiVersion: preflight/v1\nkind: RulePack\nname: acme\n"
COMPONENT = HEAD + 'components:\n- id: agent\n  title: the agent\n  match: [{image: "*/agent"}]\n'
SOCKETS = "/var/lib/kubelet/device-plugins"


def missing_mounts(manifest, *flags):
    found = findings("lint", "-", *flags, stdin=manifest, rule="missing-host-mount")
    return {f["message"].split("`")[1]: f["severity"] for f in found}


def test_a_users_pack_adds_a_component(tmp_path):
    mounts = "  mounts:\n  - {path: /opt/acme, why: a}\n  - {path: /b, unconfirmed: true, why: b}\n"
    write(tmp_path, {"acme.yaml": COMPONENT + mounts})
    manifest = daemonset({"image": "registry.example/agent:1"})
    assert missing_mounts(manifest) == {}
    assert missing_mounts(manifest, "--rules", tmp_path) == {"/opt/acme": "error", "/b": "warning"}


def test_a_pack_of_the_same_name_replaces_ours(tmp_path):
    write(tmp_path, {"mine.yml": HEAD.replace("acme", "habana")})
    manifest = daemonset({"image": "vault.habana.ai/docker-k8s-device-plugin/other", "command": ["run"]})
    assert SOCKETS in missing_mounts(manifest)
    assert missing_mounts(manifest, "--rules", tmp_path) == {}


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("", 1, "one YAML document"),
        (HEAD + "labels: [\n", 5, "did not find"),
        (HEAD.replace("v1", "v2"), 1, "upgrade it"),
        (HEAD.replace("RulePack", "Rules"), 1, "`kind: RulePack`"),
        (HEAD + "name: again\n", 4, "repeated"),
        (HEAD + "componets: []\n", 4, "did you mean `components`"),
        (HEAD + "components: {}\n", 4, "takes a list"),
        (HEAD + "components:\n- {id: a, title: a, match: [{}]}\n", 5, "every container"),
        (COMPONENT + "  mounts:\n  - {path: /opt}\n", 9, "needs `why`"),
        (COMPONENT + "  mounts:\n  - {path: opt, why: a}\n", 9, "start with `/`"),
        (COMPONENT + "  mounts:\n  - {path: /opt, need: often, why: a}\n", 9, "required, usual"),
        (COMPONENT + '  mounts:\n  - {path: "{root}/x", why: a}\n', 9, "the place `root`"),
        (COMPONENT + "  crds:\n  - {name: Gadget, kind: Gadget, why: a}\n", 9, "plural"),
        (COMPONENT + "  hardware: warp-core\n", 8, "the hardware `warp-core`"),
        (COMPONENT + "- {id: agent, title: b, match: [{tag: b}]}\n", 8, "two components"),
    ],
)
def test_a_wrong_pack_is_refused_with_its_line(tmp_path, text, line, said):
    write(tmp_path, {"acme.yaml": text})
    done = run("lint", "-", "--rules", tmp_path, stdin=daemonset())
    assert done.returncode == 2
    assert f"acme.yaml:{line}:" in done.stdout + done.stderr
    assert said in done.stdout + done.stderr


def test_our_packs_pass_the_checks_for_a_users():
    folders = ["--rules", ROOT / "rules" / "vendors", "--rules", ROOT / "rules" / "kubernetes"]
    assert run("lint", "-", *folders, stdin=daemonset()).returncode == 0


@pytest.mark.parametrize(
    ("image", "command", "path"),
    [
        ("ascend-k8sdeviceplugin:v7-openeuler", None, "/usr/local/Ascend/driver"),
        ("npu-exporter:v6.0.0", None, "/usr/local/dcmi"),
        ("projecthami/ascend-device-plugin", None, "/usr/local/Ascend/driver"),
        ("mirror:5000/nvidia/k8s-device-plugin@sha256:00", None, SOCKETS),
        ("renamed", ["sh", "-c", "set -e; exec /bin/nvidia-device-plugin"], SOCKETS),
        ("nvcr.io/nvidia/k8s-device-plugin", ["mps-control-daemon"], "/run/nvidia/mps"),
        ("nvcr.io/nvidia/k8s/dcgm-exporter", None, "/var/lib/kubelet/pod-resources"),
        ("x/dra-driver-nvidia-gpu", ["bash", "-c", "true\ngpu-kubelet-plugin"], "/var/run/cdi"),
        ("renamed", ["nfd-worker"], "/sys"),
        ("renamed", ["nfd-topology-updater"], "/var/lib/kubelet/pod-resources/kubelet.sock"),
        ("rocm/k8s-device-plugin:1.31", None, SOCKETS),
        ("rocm/k8s-device-plugin:labeller-1.31", None, "/sys"),
        ("intel/intel-gpu-plugin", None, "/dev/dri"),
        ("intel/intel-npu-plugin", None, "/dev/accel"),
        ("intel/intel-qat-plugin", None, "/dev/vfio"),
        ("intel/intel-sgx-plugin", None, "/dev/sgx_enclave"),
        ("intel/intel-dsa-plugin", None, "/dev/dsa"),
        ("public.ecr.aws/neuron/neuron-device-plugin", None, SOCKETS),
        ("x/k8s-rdma-shared-dev-plugin", None, SOCKETS),
        ("x/sriov-network-device-plugin", None, SOCKETS),
        ("x/multus-cni", ["/thin_entrypoint"], "/etc/cni/net.d"),
        ("x/csi-node-driver-registrar", None, "/var/lib/kubelet/plugins_registry"),
        ("x/acme-cni", None, "/opt/cni/bin"),
    ],
)
def test_components_are_recognised(image, command, path):
    assert path in missing_mounts(daemonset({"image": image, "command": command}))


def test_a_pack_may_name_distributions(tmp_path):
    api = "- {group: a%d.example, installedBy: Acme, builtInto: %s}\n"
    write(tmp_path, {"acme.yaml": HEAD + "apis:\n" + "".join(api % (n, "k3s") for n in range(500))})
    assert run("lint", "-", "--rules", tmp_path, stdin=daemonset()).returncode == 0
    write(tmp_path, {"acme.yaml": HEAD + "apis:\n" + api % (0, "k4s")})
    assert "the distribution `k4s`" in run("lint", "-", "--rules", tmp_path, stdin=daemonset()).stderr


def test_each_section_of_our_packs_stands_alone():
    for path in [*ROOT.glob("rules/vendors/*.yaml"), *ROOT.glob("rules/kubernetes/*.yaml")]:
        for section in re.split(r"^(?=[a-z])", path.read_text(), flags=re.MULTILINE):
            aliases = re.findall(r"(?<=[ \[])\*([a-z-]+)(?=[,\]}\n])", section)
            assert all(f"&{alias}" in section for alias in aliases), path


def test_a_users_pack_cannot_widen_a_snapshot(tmp_path):
    pack = (
        "apiVersion: preflight/v1\nkind: RulePack\nname: nosy\n"
        "snapshot: [{apiVersion: v1, kind: Secret, plural: secrets, fields: data}]\n"
    )
    (tmp_path / "nosy.yaml").write_text(pack)
    done = run("lint", "--rules", "nosy.yaml", cwd=tmp_path)
    assert done.returncode == 2
    assert "only the built-in packs" in done.stdout + done.stderr


def test_a_pod_that_mounts_a_windows_drive_needs_no_linux_path():
    def registrar(path):
        image = "registry.k8s.io/sig-storage/csi-node-driver-registrar:v2.10.0"
        mounts = [{"name": "host", "mountPath": "/registration"}]
        volumes = [{"name": "host", "hostPath": {"path": path}}]
        return daemonset({"image": image, "volumeMounts": mounts}, volumes=volumes)

    assert missing_mounts(registrar("/opt/elsewhere"))
    assert not missing_mounts(registrar("C:\\var\\lib\\kubelet\\plugins_registry"))
