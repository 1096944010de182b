"""The pods that operators will make, and needs that hang on a setting or on the cluster's classes."""

import re

import pytest
import yaml
from samples import crd, daemonset, document
from support import ROOT, report, run, write

K3S_SOCKET = "/run/k3s/containerd/containerd.sock"
GPU = {"nvidia.com/gpu.present": "true"}
NIC = {"feature.node.kubernetes.io/pci-15b3.present": "true"}
NPU = {"openfuyao.com/npu.present": ""}
K3S = {"kubeletVersion": "v1.31.3+k3s1", "containerRuntimeVersion": "containerd://1.7.22-k3s1"}
K0S = {"kubeletVersion": "v1.31.3+k0s", "containerRuntimeVersion": "containerd://1.7.22"}
TEAM = [{"key": "team", "operator": "Exists"}]
TOLERANT = {"tolerations": TEAM}


def node(name="a", labels=None, taint=None, info=None):
    taints = [{"key": taint, "effect": "NoSchedule"}] if taint else []
    metadata = {"name": name, "labels": labels or {}}
    status = {"nodeInfo": info or {}}
    return document("v1", "Node", name, metadata=metadata, spec={"taints": taints}, status=status)


def operator(image, **env):
    variables = [{"name": name, "value": value} for name, value in env.items()]
    return daemonset({"image": image, "env": variables}).replace("DaemonSet", "Deployment")


def gpu_policy(**spec):
    return document("nvidia.com/v1", "ClusterPolicy", "gpus", spec=spec)


def nic_policy(**spec):
    return document("mellanox.com/v1alpha1", "NicClusterPolicy", "nics", spec=spec)


def ceph(**spec):
    return document("ceph.rook.io/v1", "CephCluster", "ceph", spec=spec)


def gpu_driver(name="all", **spec):
    return document("nvidia.com/v1alpha1", "NVIDIADriver", name, spec=spec)


def npu_policy(**spec):
    return document("npu.openfuyao.com/v1", "NPUClusterPolicy", "cluster", spec=spec)


def disks(placement=None, **storage):
    return ceph(mon={"count": 1}, storage=storage, placement=placement or {})


def rook(**data):
    settings = {"ROOK_CSI_ENABLE_RBD": "true", "ROOK_CSI_ENABLE_CEPHFS": "true", **data}
    return document("v1", "ConfigMap", "rook-ceph-operator-config", data=settings)


@pytest.fixture
def check(tmp_path):
    def checked(manifest, facts, rule=None):
        write(tmp_path, {"facts.yaml": facts})
        result = report("check", "-", "--facts", tmp_path / "facts.yaml", stdin=manifest)
        if not rule:
            return str(result["unchecked"])
        return [(f["severity"], f["message"]) for f in result["findings"] if f["rule"] == rule]

    return checked


def severities(found):
    return [severity for severity, _ in found]


@pytest.mark.parametrize(
    ("manifest", "facts", "expected"),
    [
        (gpu_policy(), node(labels=GPU, taint="team"), ["warning"]),
        (gpu_policy(), node(labels=GPU, taint="nvidia.com/gpu"), []),
        (gpu_policy(), node(taint="team"), []),
        (gpu_policy(), node(labels={**GPU, "nvidia.com/gpu.deploy.operands": "false"}, taint="team"), []),
        # The GPU operator's list replaces its own toleration; the network operator's adds to it.
        (gpu_policy(daemonsets={"tolerations": TEAM}), node(labels=GPU, taint="nvidia.com/gpu"), ["warning"]),
        (nic_policy(ofedDriver={}, tolerations=TEAM), node(labels=NIC, taint="nvidia.com/gpu"), []),
        (nic_policy(ofedDriver={}), node(labels=NIC, taint="team"), ["warning"]),
        (nic_policy(), node(labels=NIC, taint="team"), []),
        (ceph(), node() + node("b"), ["warning"]),
        (ceph(), node() + node("b") + node("c"), []),
        (ceph(mon={"count": 3, "allowMultiplePerNode": True}), node(), []),
        (ceph(mon={"count": 1}), node(taint="team"), ["error"]),
        (ceph(external={"enable": True}), node(taint="team"), []),
        (
            ceph(
                mon={"count": 1},
                placement={"all": {"tolerations": TEAM}, "mon": {"tolerations": [{"key": "b"}]}},
            ),
            node(taint="team"),
            [],
        ),
        (operator("rook/ceph:v1.16.0") + rook(), node(taint="team"), ["error"]),
        (
            operator("rook/ceph:v1.16.0") + rook(CSI_PLUGIN_TOLERATIONS="- {key: team, operator: Exists}"),
            node(taint="team"),
            [],
        ),
        (npu_policy(driver={}), node(labels=NPU, taint="team"), ["warning"]),
        (npu_policy(driver={"managed": False}), node(labels=NPU, taint="team"), []),
        (npu_policy(driver=TOLERANT), node(labels=NPU, taint="team"), []),
        (npu_policy(driver={}, daemonsets={"nodeSelector": {"pool": "a"}}), node(labels=NPU), ["warning"]),
        (gpu_driver(), node(labels=GPU, taint="team"), ["warning"]),
        (gpu_driver(tolerations=TEAM), node(labels=GPU, taint="nvidia.com/gpu"), []),
        (gpu_driver(nodeSelector={"pool": "a"}), node(labels=GPU), ["warning"]),
        (gpu_driver(nodeSelector={"pool": "${POOL}"}), node(labels=GPU), []),
        # A driver for a pool that has no node at present, beside one for the nodes that there are.
        (gpu_driver("a", nodeSelector={"pool": "a"}) + gpu_driver(), node(labels=GPU), []),
        (disks({"mon": TOLERANT, "mgr": TOLERANT}, useAllNodes=True), node(taint="team"), ["error"]),
        (disks({"all": TOLERANT}, useAllNodes=True), node(taint="team"), []),
        (disks(useAllNodes=True), node() + node("b", taint="team"), []),
        (disks(nodes=[{"name": "a"}, {"name": "c"}]), node() + node("b"), ["warning"]),
        (disks(nodes=[{"name": "c"}]), node(labels={"kubernetes.io/hostname": "c"}), []),
        (disks(nodes=[{"name": "c"}], useAllNodes=True), node(), []),
        (disks(nodes=[{"name": "${NODE}"}]), node(), []),
        # The job that prepares the disks has tolerations of its own.
        (disks({"osd": TOLERANT}, nodes=[{"name": "b"}]), node() + node("b", taint="team"), ["warning"]),
        (disks({"all": TOLERANT}, nodes=[{"name": "b"}]), node() + node("b", taint="team"), []),
    ],
)
def test_operands_are_placed(check, manifest, facts, expected):
    assert severities(check(manifest, facts, "unplaced-operand")) == expected


def csi_driver(default):
    defaults = {"driverSpecDefaults": {"nodePlugin": {"kubeletDirPath": default}}}
    return document("csi.ceph.io/v1", "Driver", "rbd", spec={}) + document(
        "csi.ceph.io/v1", "OperatorConfig", "all", spec=defaults
    )


def toolkit(**variable):
    return gpu_policy(toolkit={"env": [{"name": "CONTAINERD_SOCKET", **variable}]})


@pytest.mark.parametrize(
    ("manifest", "facts", "expected"),
    [
        (gpu_policy(), node(labels=GPU, info=K3S), ["error"]),
        (gpu_policy(), node(info=K3S), ["warning"]),
        (toolkit(value=K3S_SOCKET), node(labels=GPU, info=K3S), []),
        (toolkit(value="${SOCKET}"), node(labels=GPU, info=K3S), []),
        (toolkit(valueFrom={"configMapKeyRef": {"name": "a", "key": "b"}}), node(labels=GPU, info=K3S), []),
        (gpu_policy(toolkit={"enabled": False}), node(labels=GPU, info=K3S), []),
        (gpu_policy(cdi={"nriPluginEnabled": True}), node(labels=GPU, info=K3S), []),
        (gpu_policy(), node(labels=GPU, info={**K3S, "containerRuntimeVersion": "cri-o://1.31"}), []),
        (operator("rook/ceph:v1.16.0") + rook(), node(info=K0S), ["warning"]),
        (
            operator("rook/ceph:v1.16.0") + rook(ROOK_CSI_KUBELET_DIR_PATH="/var/lib/k0s/kubelet/"),
            node(info=K0S),
            [],
        ),
        (
            operator("rook/ceph:v1.16.0", ROOK_CSI_KUBELET_DIR_PATH="/var/lib/k0s/kubelet") + rook(),
            node(info=K0S),
            [],
        ),
        (csi_driver("/var/lib/kubelet"), node(info=K0S), ["warning"]),
        (csi_driver("/var/lib/k0s/kubelet"), node(info=K0S), []),
    ],
)
def test_operands_paths_are_held_against_the_distribution(check, manifest, facts, expected):
    assert severities(check(manifest, facts, "host-path-mismatch")) == expected


def test_a_setting_that_the_release_does_not_show_is_unchecked(check):
    assert check(rook(), node(info=K0S), "host-path-mismatch") == []
    assert "ROOK_CSI_KUBELET_DIR_PATH" in check(rook(), node(info=K0S))
    installed = operator("rook/ceph:v1.16.0") + bound_role(("ceph.rook.io", "cephclusters", ["watch"]))
    assert "from a CephCluster" in check(installed, node())
    assert "from a CephCluster" not in check(installed + ceph(), node())


GPU_OPERATOR = operator("nvcr.io/nvidia/gpu-operator:v25.3.0")


def test_an_operator_is_held_against_the_resource_in_the_cluster(check):
    cluster = node(labels=GPU, taint="team") + gpu_policy()
    assert severities(check(GPU_OPERATOR, cluster, "unplaced-operand")) == ["warning"]
    assert "from a ClusterPolicy" not in check(GPU_OPERATOR, cluster)
    assert check(GPU_OPERATOR + gpu_policy(daemonsets=TOLERANT), cluster, "unplaced-operand") == []
    assert check(daemonset(), cluster, "unplaced-operand") == []


def test_a_fault_of_the_clusters_resource_is_a_warning_at_the_operator(tmp_path):
    write(tmp_path, {"facts.yaml": node(labels=GPU, info=K3S) + gpu_policy(), "operator.yaml": GPU_OPERATOR})
    done = run("check", "operator.yaml", "--facts", "facts.yaml", cwd=tmp_path)
    shown = done.stdout.split("warning[host-path-mismatch]")[1]
    assert shown.split("-->")[1].startswith(" operator.yaml:")
    assert "those of the cluster's ClusterPolicy" in shown


def test_a_setting_that_a_snapshot_hides_is_unchecked(check):
    hidden = gpu_policy(toolkit={"env": [{"name": "RUNTIME_RESTART_MODE", "value": "<redacted>"}]})
    cluster = node(labels=GPU, info=K3S) + hidden
    assert check(GPU_OPERATOR, cluster, "host-path-mismatch") == []
    assert "CONTAINERD_SOCKET" in check(GPU_OPERATOR, cluster)


def test_a_snapshot_keeps_each_setting_that_an_operand_reads():
    kinds = yaml.safe_load((ROOT / "rules/snapshot/kinds.yaml").read_text())["snapshot"]
    kept = {kind["kind"]: kind["fields"] for kind in kinds}
    packs = [yaml.safe_load(path.read_text()) for path in ROOT.glob("rules/operators/*.yaml")]
    for operand in (each for pack in packs for maker in pack["operators"] for each in maker["operands"]):
        for other_kind, path in re.findall(r"'(?:(\w+):)?(spec\.[\w.]+)'", str(operand)):
            fields = kept[other_kind or operand["madeFrom"]["kind"]]
            assert any(f"{path}.".startswith(f"{one}.") or one.startswith(f"{path}.") for one in fields)


def test_a_tainted_node_of_unknown_hardware_is_unchecked(check):
    assert "taint `team` has an NVIDIA GPU" in check(gpu_policy(), node(taint="team"))
    assert "has an NVIDIA GPU" not in check(gpu_policy(), node())


def test_the_placement_has_operands_on_the_nodes_that_they_are_for(tmp_path):
    write(tmp_path, {"facts.yaml": node("plain") + node("trainer", GPU)})
    done = run("check", "-", "--facts", tmp_path / "facts.yaml", stdin=gpu_policy())
    rows = [line.split()[2:4] for line in done.stdout.splitlines() if "nvidia-driver-daemonset" in line]
    assert rows == [["trainer", "yes,"]]


def bound_role(*rules):
    rbac = "rbac.authorization.k8s.io"
    subjects = [{"kind": "ServiceAccount", "name": "default", "namespace": "default"}]
    role = {"apiGroup": rbac, "kind": "ClusterRole", "name": "manager"}
    listed = [
        {"apiGroups": [group], "resources": [resource], "verbs": verbs} for group, resource, verbs in rules
    ]
    return document(f"{rbac}/v1", "ClusterRole", "manager", rules=listed) + document(
        f"{rbac}/v1", "ClusterRoleBinding", "manager", subjects=subjects, roleRef=role
    )


ACME = operator("example.com/acme:1") + crd("Widget", "acme.example.com", {"type": "object"})


def test_an_unknown_operators_pods_are_unchecked(check):
    assert "no rule pack knows" in check(ACME + bound_role(("apps", "daemonsets", ["create"])), node())
    assert "no rule pack knows" not in check(ACME + bound_role(("apps", "daemonsets", ["get"])), node())


def controls(plural, group="acme.example.com"):
    return [(group, plural, ["list", "watch"]), (group, f"{plural}/status", ["update"])]


@pytest.mark.parametrize(
    ("rules", "fires"),
    [
        (controls("gadgets"), True),
        (controls("widgets"), False),
        (controls("gadgets", "other.example.com"), False),
        (controls("gadgets")[:1], False),
        ([*controls("gadgets"), ("apiextensions.k8s.io", "customresourcedefinitions", ["create"])], False),
    ],
)
def test_an_operator_lacks_a_crd_of_its_own(check, rules, fires):
    assert severities(check(ACME + bound_role(*rules), node(), "missing-crd")) == ["warning"] * fires


def test_an_operators_crd_may_be_in_the_cluster(check):
    installed = node() + crd("Gadget", "acme.example.com", {"type": "object"})
    assert check(ACME + bound_role(*controls("gadgets")), installed, "missing-crd") == []


@pytest.mark.parametrize(("tag", "needed"), [("v23.6.1", False), ("v24.9.0", True)])
def test_the_gpu_operator_needs_its_driver_crd(check, tag, needed):
    found = check(operator(f"nvcr.io/nvidia/gpu-operator:{tag}"), node(), "missing-crd")
    assert ("nvidiadrivers" in str(found)) == needed


def test_a_users_pack_describes_an_operator(tmp_path):
    pack = """\
apiVersion: preflight/v1
kind: RulePack
name: acme
operators:
- title: Acme
  image: "*/acme"
  operands:
  - {kind: DaemonSet, name: "*-agent", madeFrom: {group: acme.example.com, kind: Widget}, tolerations: {from: spec.on}}
"""
    write(tmp_path, {"packs/acme.yaml": pack, "facts.yaml": node(taint="team")})
    flags = ["check", "-", "--facts", tmp_path / "facts.yaml", "--rules", tmp_path / "packs"]
    widget = document("acme.example.com/v1", "Widget", "blue", spec={})
    shown = run(*flags, stdin=widget).stdout
    assert "Acme will make DaemonSet/blue-agent, which fits no node" in shown
    assert "tolerations from `spec.on`" in shown
    write(tmp_path, {"packs/acme.yaml": pack.replace("DaemonSet", "Service")})
    assert run(*flags, stdin=widget).returncode == 2


@pytest.mark.parametrize(
    ("sliced", "in_driver", "fires"),
    [("true", "absent", True), ("false", "absent", False), ("true", "file", False)],
)
def test_a_mount_that_hangs_on_a_setting(check, sliced, in_driver, fires):
    settings = document("v1", "ConfigMap", "nodes", data={"a.yaml": f"nodes: [{{hami-vnpu-core: {sliced}}}]"})
    plugin = daemonset(
        {"image": "projecthami/ascend-device-plugin:v1.4.0"},
        volumes=[{"name": "a", "configMap": {"name": "nodes"}}],
    )
    paths = f"{{/usr/local/sbin/npu-smi: file, /usr/local/Ascend/driver/tools/npu-smi: {in_driver}}}"
    host = f"---\n{{apiVersion: preflight/v1, kind: HostFacts, node: a, paths: {paths}}}\n"
    assert ("npu-smi" in str(check(settings + plugin, node() + host, "missing-host-mount"))) == fires


def test_a_privileged_plugin_needs_the_folder_of_late_devices(check):
    plugin = {
        "image": "example.com/k8s-rdma-shared-dev-plugin:v1.5.1",
        "securityContext": {"privileged": True},
    }
    assert "/dev/infiniband" in str(check(daemonset(plugin), node(), "missing-host-mount"))
    plugin["volumeMounts"] = [{"name": "dev", "mountPath": "/dev"}]
    mounted = daemonset(plugin, volumes=[{"name": "dev", "hostPath": {"path": "/dev"}}])
    assert "/dev/infiniband" not in str(check(mounted, node(), "missing-host-mount"))


def test_the_default_runtime_is_a_doubt(check):
    plugin = daemonset({"image": "nvcr.io/nvidia/k8s-device-plugin:v0.17.1"})
    with_class = node() + document("node.k8s.io/v1", "RuntimeClass", "gpu", handler="nvidia")
    assert severities(check(plugin, with_class, "missing-runtime-class")) == ["note"]
    assert check(plugin, node(), "missing-runtime-class") == []
    assert "default runtime" in check(plugin, node())


def test_a_handler_named_in_place_of_its_class(tmp_path):
    complete = "---\n{apiVersion: preflight/v1, kind: ClusterFacts, complete: [RuntimeClass]}\n"
    sandbox = document("node.k8s.io/v1", "RuntimeClass", "sandbox", handler="kata")
    write(tmp_path, {"facts.yaml": complete + node() + sandbox})
    done = run("check", "-", "--facts", tmp_path / "facts.yaml", stdin=daemonset(runtimeClassName="kata"))
    assert "write `sandbox`" in done.stdout


@pytest.mark.parametrize(("key", "twin"), [("kubernetes.io/os", "windows"), ("kubernetes.io/arch", "arm64")])
def test_a_twin_is_idle_only_if_its_nodes_are_absent(check, key, twin):
    both = daemonset() + daemonset(nodeSelector={key: twin}).replace("agent", "twin")
    assert severities(check(both, node(), "daemonset-zero-pods")) == ["note"]
    with_its_node = node() + node("b", {key: twin}, "team")
    assert severities(check(both, with_its_node, "daemonset-zero-pods")) == ["warning"]
