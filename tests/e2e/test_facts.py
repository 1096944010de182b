"""Facts files: what they make known, what stays unknown, and what is refused."""

import json

import pytest
from support import TESTDATA, findings, report, run, write

RULES = TESTDATA / "rules"
ZERO_PODS = RULES / "daemonset-zero-pods"
PLAIN = TESTDATA / "facts" / "plain.yaml"
OURS = "apiVersion: preflight/v1\n"
NFD = "feature.node.kubernetes.io/"


def node(labels=None, arch="amd64", **spec):
    metadata = {"name": "one", "labels": {"kubernetes.io/arch": arch, **(labels or {})}}
    return {"apiVersion": "v1", "kind": "Node", "metadata": metadata, "spec": spec}


def dmi(**fields):
    features = {"attributes": {"system.dmiid": {"elements": fields}}}
    return {
        "apiVersion": "nfd.k8s-sigs.io/v1alpha1",
        "kind": "NodeFeature",
        "metadata": {"name": "one", "namespace": "nfd"},
        "spec": {"features": features},
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "facts.yaml: the facts file is empty"),
        ("a: [", "not valid YAML"),
        ("- one\n", "facts.yaml:1:1: facts are Kubernetes objects"),
        ("replicas: 3\n", "it has no `kind`"),
        ("apiVersion: preflight/v2\nkind: ClusterFacts\n", "upgrade it"),
        ("apiVersion: v1\nkind: HostFacts\n", "`apiVersion: preflight/v1` is expected"),
        (OURS + "kind: NodeFacts\n", "not `NodeFacts`"),
        (OURS + "kind: ClusterFacts\ncomplet: [Node]\n", "facts.yaml:3:1: ClusterFacts has no"),
        (OURS + "kind: ClusterFacts\ncomplete: [nodes]\n", "did you mean `Node`"),
        (OURS + "kind: ClusterFacts\nversion: new\n", "a Kubernetes version"),
        (OURS + "kind: HostFacts\nnode: a\nvirtualization: false\n", "`virtualization: none`"),
        (OURS + "kind: HostFacts\nnode: a\npciDevices: [{class: 3, vendor: 0x10de}]", "hex digits"),
        (OURS + "kind: HostFacts\npaths: {}\n", "HostFacts needs `node`"),
        (OURS + "kind: HostFacts\nnode: a\npaths: {/etc: folder}\n", "takes one of"),
        (OURS + "kind: HostFacts\nnode: a\npaths: {etc: file}\n", "absolute paths"),
    ],
)
def test_wrong_facts_are_refused_with_their_place(tmp_path, text, said):
    write(tmp_path, {"facts.yaml": text})
    done = run("check", ZERO_PODS / "plugin.yaml", "--facts", "facts.yaml", cwd=tmp_path)
    assert done.returncode == 2
    assert said in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("objects", "flags", "severity"),
    [
        ([node()], [], "note"),
        ([node()], ["--assume", "vm"], "error"),
        ([node({NFD + "cpu-cpuid.HYPERVISOR": "true"})], [], "error"),
        ([node({NFD + "cpu-model.hypervisor": "kvm"})], [], "error"),
        ([node({NFD + "cpu-model.hypervisor": "unknown"})], [], "note"),
        ([node({NFD + "cpu-model.hypervisor": "none"})], [], None),
        ([node({NFD + "cpu-model.hypervisor": "none"}, "arm64")], [], "note"),
        ([node(arch="arm64"), dmi(sys_vendor="QEMU")], [], "error"),
        ([node(), dmi(sys_vendor="Amazon EC2", product_name="m5.large")], [], "error"),
        ([node(), dmi(sys_vendor="Amazon EC2", product_name="m7i.metal-24xl")], [], None),
        ([node(providerID="hcloud://12")], [], "error"),
        ([node(providerID="hcloud://bm-12")], [], None),
        ([node(providerID="aws:///north/i-1")], [], "warning"),
        ([node(providerID="k3s://one")], [], "note"),
    ],
)
def test_signs_of_a_virtual_machine(tmp_path, objects, flags, severity):
    write(tmp_path, {"facts.json": json.dumps({"kind": "List", "items": objects})})
    plugin = RULES / "missing-host-mount" / "card.yaml"
    found = findings(
        "check", plugin, "--facts", tmp_path / "facts.json", *flags, rule="vm-image-lacks-systemd"
    )
    assert [finding["severity"] for finding in found] == ([severity] if severity else [])


@pytest.mark.parametrize(
    ("release", "facts", "said"),
    [
        ("plugin", "other-form.facts.yaml", f"gpu has `{NFD}pci-0302_10de.present=true`, not"),
        ("plugin", PLAIN, "the taint `node-role.kubernetes.io/control-plane:NoSchedule`"),
        ("stock-nfd", PLAIN, f"writes `{NFD}pci-0302_10de.present` instead"),
        ("nic", PLAIN, "does not label that class of device"),
        ("vendor-nfd", "only-gpu.facts.yaml", "DaemonSet/nfd-worker cannot run on gpu"),
        ("vendor-nfd", "../../facts/tainted-gpu.yaml", "gpu seems to have an NVIDIA GPU"),
        ("broken-chain", PLAIN, f"only on nodes with `{NFD}pci-10de.present=true`"),
        ("control-plane", "../../facts/k3s.yaml", "edge has `node-role.kubernetes.io/control"),
    ],
)
def test_why_a_label_is_absent(release, facts, said):
    assert said in run("check", f"{release}.yaml", "--facts", facts, cwd=ZERO_PODS).stdout


def test_an_installed_producer_has_had_its_chance(tmp_path):
    plugin, *producer = (ZERO_PODS / "vendor-nfd.yaml").read_text().split("---\n")
    write(tmp_path, {"plugin.yaml": plugin, "nfd.yaml": "---\n".join(producer)})
    done = run("check", "plugin.yaml", "--facts", PLAIN, "--facts", "nfd.yaml", cwd=tmp_path)
    assert done.returncode == 1
    assert "it already runs and has not done so on worker" in done.stdout


def test_placement_lists_nodes_and_no_pools():
    pool = ZERO_PODS / "pool.facts.yaml"
    result = report("check", ZERO_PODS / "windows.yaml", "--facts", PLAIN, "--facts", pool)
    assert {entry["name"]: entry["nodes"] for entry in result["placement"]} == {
        "plugin": ["worker"],
        "plugin-windows": [],
    }


def test_a_forbidden_list_is_unknown_and_names_the_permission(tmp_path):
    forbidden = "kind: ClusterFacts\nforbidden: [{kind: Node, permission: list nodes}]\n"
    write(tmp_path, {"facts.yaml": OURS + forbidden})
    facts = ["--facts", PLAIN, "--facts", tmp_path / "facts.yaml"]
    result = report("check", ZERO_PODS / "plugin.yaml", *facts)
    assert result["status"] == 0
    assert "placement" not in result
    assert any("list nodes" in entry["why"] for entry in result["unchecked"])


SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: other, namespace: %s}\n"
SHOP = "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n"


@pytest.mark.parametrize(
    ("documents", "known"),
    [
        ([SECRET % "shop"], True),
        ([SECRET % "bank"], False),
        ([SECRET % "bank", SHOP], True),
        ([SECRET % "bank", SHOP, OURS + "kind: ClusterFacts\ncompleteIn: {bank: [Secret]}"], False),
        ([OURS + "kind: ClusterFacts\ncompleteIn: {shop: [Secret]}"], True),
        ([OURS + "kind: ClusterFacts\ncomplete: [Secret]"], False),
        ([SHOP, OURS + "kind: ClusterFacts\ncomplete: [Secret]"], True),
    ],
)
def test_a_namespaced_kind_is_known_in_the_namespaces_that_occur(tmp_path, documents, known):
    write(tmp_path, {"facts.yaml": "---\n".join(documents)})
    app = RULES / "missing-reference" / "app.yaml"
    assert report("check", app, "--facts", tmp_path / "facts.yaml")["status"] == int(known)
