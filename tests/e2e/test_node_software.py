"""The packs for network plugins, storage drivers and agents, each on a pod that lacks a need."""

import pytest
import yaml
from samples import crd, daemonset, document
from support import findings, run, write


def messages(rule, manifest, *flags):
    return " ".join(f["message"] for f in findings("lint", "-", *flags, stdin=manifest, rule=rule))


def mounting(container, *paths, **pod):
    mounts = [{"name": f"v{n}", "mountPath": path} for n, path in enumerate(paths)]
    volumes = [{"name": f"v{n}", "hostPath": {"path": path}} for n, path in enumerate(paths)]
    return daemonset({**container, "volumeMounts": mounts}, volumes=volumes, **pod)


@pytest.mark.parametrize(
    ("container", "path"),
    [
        ({"image": "x/calico/node"}, "/var/lib/calico"),
        ({"image": "rancher/hardened-calico", "command": ["start_runit"]}, "/var/lib/calico"),
        ({"command": ["/opt/bin/flanneld"]}, "/run/flannel"),
        ({"command": ["cilium-agent"]}, "/run/cilium"),
        ({"command": ["antrea-agent"]}, "/run/antrea"),
        ({"command": ["bash", "/kube-ovn/start-cniserver.sh"]}, "/run/openvswitch"),
        ({"command": ["/root/ovnkube.sh", "ovn-node"]}, "/run/ovn-kubernetes"),
        ({"image": "x/amazon-k8s-cni"}, "/opt/cni/bin"),
        ({"image": "x/cephcsi", "args": ["--type=rbd"]}, "/dev"),
        ({"command": ["/topolvm-node"]}, "/dev"),
        ({"image": "x/aws-ebs-csi-driver"}, "/dev"),
        ({"image": "x/azuredisk-csi"}, "/dev"),
        ({"image": "x/gcp-compute-persistent-disk-csi-driver"}, "/dev"),
        ({"image": "x/cinder-csi-plugin"}, "/dev"),
        ({"image": "x/csi-vsphere/driver", "env": [{"name": "X_CSI_MODE", "value": "node"}]}, "/dev"),
        ({"image": "x/node-problem-detector", "args": ["--config=/c/kernel-monitor.json"]}, "/dev/kmsg"),
        ({"command": ["virt-handler"]}, "/var/lib/kubelet/pods"),
    ],
)
def test_a_needed_mount(container, path):
    assert f"`{path}`" in messages("missing-host-mount", daemonset(container))
    assert f"`{path}`" not in messages("missing-host-mount", mounting(container, path))


def mounting_at(container, paths, *more_volumes):
    """`paths` maps those in the container to the host's."""
    mounts = [{"name": f"v{n}", "mountPath": at} for n, at in enumerate(paths)]
    volumes = [{"name": f"v{n}", "hostPath": {"path": path}} for n, path in enumerate(paths.values())]
    return daemonset({**container, "volumeMounts": mounts}, volumes=[*volumes, *more_volumes])


def variables(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


EXPORTER = {"image": "x/node-exporter", "args": ["--path.sysfs=/rootfs/sys"]}
DRA = {"image": "x/dra-driver-nvidia-gpu", "command": ["gpu-kubelet-plugin"]}
KURED = {"image": "x/kured", "args": ["--reboot-sentinel=/sentinel/reboot-required"]}
REGISTRY = "/var/lib/kubelet/plugins_registry"


def registrar(folder):
    return {"image": "x/csi-node-driver-registrar", "args": ["--plugin-registration-path", folder]}


@pytest.mark.parametrize(
    ("container", "paths", "path", "fires"),
    [
        (EXPORTER, {"/host/root": "/"}, "/sys", True),
        (EXPORTER, {"/rootfs": "/"}, "/sys", False),
        (EXPORTER, {"/rootfs/sys": "/sys"}, "/sys", False),
        ({**EXPORTER, "args": ["--path.sysfs=/sys"]}, {}, "/sys", False),
        ({**EXPORTER, "args": ["--path.sysfs=/proc/1/root/sys"]}, {}, "/sys", False),
        ({**DRA, "env": variables(CDI_ROOT="/cdi")}, {"/driver-root": "/"}, "/var/run/cdi", True),
        ({**DRA, "env": variables(CDI_ROOT="/cdi")}, {"/cdi": "/etc/cdi"}, "/var/run/cdi", False),
        (KURED, {}, "/run", True),
        (KURED, {"/sentinel": "/var/lib/updates"}, "/run", False),
        (registrar("/register"), {"/registration": REGISTRY}, REGISTRY, True),
        (registrar("/register"), {"/register": REGISTRY}, REGISTRY, False),
        (registrar("$(FROM_ELSEWHERE)"), {"/register": REGISTRY}, REGISTRY, False),
        ({"command": ["cilium-agent"]}, {"/opt/cilium/run": "/var/run/cilium"}, "/run/cilium", False),
    ],
)
def test_a_program_is_told_where_to_look(container, paths, path, fires):
    assert (f"`{path}`" in messages("missing-host-mount", mounting_at(container, paths))) == fires


def test_the_hosts_root_does_not_stand_in_for_the_folder_that_multus_writes():
    settings = document("v1", "ConfigMap", "multus", data={"a": '{"cniConfigDir": "/host/etc/cni/net.d"}'})
    daemon = {"image": "x/multus-cni", "command": ["multus-daemon"]}

    def lacks_config(paths):
        pod = mounting_at(daemon, {"/hostroot": "/", **paths}, {"name": "a", "configMap": {"name": "multus"}})
        return "`/etc/cni/net.d`" in messages("missing-host-mount", settings + pod)

    assert lacks_config({})
    assert not lacks_config({"/host/etc/cni/net.d": "/var/snap/microk8s/current/args/cni-network"})


def path_faults(tmp_path, manifest, **info):
    node = document("v1", "Node", "a", status={"nodeInfo": info})
    write(tmp_path, {"facts.yaml": node})
    found = findings(
        "check", "-", "--facts", tmp_path / "facts.yaml", stdin=manifest, rule="host-path-mismatch"
    )
    return [f["severity"] for f in found]


@pytest.mark.parametrize(("command", "expected"), [("cilium-agent", []), ("multus-daemon", ["warning"])])
def test_a_network_plugin_replaces_that_of_k3s_and_its_folders(tmp_path, command, expected):
    plugin = mounting({"image": "x/multus-or-cilium", "command": [command]}, "/etc/cni/net.d")
    assert path_faults(tmp_path, plugin, kubeletVersion="v1.33.1+k3s1") == expected


@pytest.mark.parametrize(("others", "expected"), [([], "error"), (["/run/crio/crio.sock"], "warning")])
def test_an_agent_that_tries_several_sockets_runs_with_none(tmp_path, others, expected):
    agent = mounting({}, "/run/containerd/containerd.sock", *others)
    info = {"kubeletVersion": "v1.33.1+k3s1", "containerRuntimeVersion": "containerd://2.0.5-k3s1"}
    assert set(path_faults(tmp_path, agent, **info)) == {expected}


def calico(**settings):
    return daemonset({"image": "x/calico/node", "env": variables(**settings)})


@pytest.mark.parametrize(
    ("group", "fires"),
    [("crd.projectcalico.org", False), ("projectcalico.org", False), ("example.com", True)],
)
def test_calico_takes_the_crds_of_either_group(group, fires):
    release = calico(DATASTORE_TYPE="kubernetes") + crd("IPPool", group, {"type": "object"})
    assert ("ippools" in messages("missing-crd", release)) == fires


def antrea(settings):
    volumes = [{"name": "a", "configMap": {"name": "antrea"}}]
    agent = daemonset({"command": ["antrea-agent"]}, volumes=volumes)
    return agent + document("v1", "ConfigMap", "antrea", data={"a.conf": settings})


@pytest.mark.parametrize(
    ("manifest", "pod_range", "expected"),
    [
        (calico(USE_POD_CIDR="true", CALICO_IPV4POOL_CIDR="192.168.0.0/16"), "10.42.1.0/24", ["warning"]),
        (calico(USE_POD_CIDR="true", CALICO_IPV4POOL_CIDR="10.42.0.0/16"), "10.42.1.0/24", []),
        (calico(USE_POD_CIDR="true", CALICO_IPV4POOL_CIDR="10.42.0.0/16"), None, ["warning"]),
        # Calico's own IPAM ignores the node's range, and in Canal the range is Flannel's.
        (calico(CALICO_IPV4POOL_CIDR="192.168.0.0/16"), "10.42.1.0/24", []),
        (calico(USE_POD_CIDR="true", CALICO_NETWORKING_BACKEND="none"), None, []),
        (antrea("{trafficEncapMode: encap, nodeIPAM: {enableNodeIPAM: false}}"), None, ["error"]),
        (antrea("{trafficEncapMode: encap, nodeIPAM: {enableNodeIPAM: false}}"), "10.42.1.0/24", []),
        (antrea("{trafficEncapMode: encap, nodeIPAM: {enableNodeIPAM: true}}"), None, []),
        (antrea("{trafficEncapMode: networkPolicyOnly, nodeIPAM: {enableNodeIPAM: false}}"), None, []),
    ],
)
def test_the_pod_network_and_the_nodes_range(tmp_path, manifest, pod_range, expected):
    metadata = {"name": "a", "resourceVersion": "7"}
    spec = {"podCIDR": pod_range} if pod_range else {}
    write(tmp_path, {"facts.yaml": document("v1", "Node", "a", metadata=metadata, spec=spec)})
    flags = ["check", "-", "--facts", tmp_path / "facts.yaml"]
    found = findings(*flags, stdin=manifest, rule="pod-network-mismatch")
    assert [f["severity"] for f in found] == expected


@pytest.mark.parametrize(
    ("image", "is_gone"),
    [
        ("gcr.io/cloud-provider-vsphere/csi/release/driver:v3.3.0", True),
        ("bitnami/kubectl:1.28", True),
        ("docker.io/bitnami/redis:7.4.1-debian-12-r0", True),
        ("docker.io/bitnami/redis:latest", False),
        ("docker.io/bitnami/redis", False),
        ("docker.io/bitnami/sealed-secrets-controller:0.30.0", False),
        ("docker.io/bitnamilegacy/redis:7.4.1", False),
        ("mirror.example/bitnami/redis:7.4.1", False),
    ],
)
def test_a_retired_image(image, is_gone):
    assert bool(messages("retired-registry", daemonset({"image": image}))) == is_gone


def test_links_to_logs_need_what_they_lead_to():
    shipper = {"image": "x/fluent-bit"}
    assert "/var/log/pods" in messages("missing-host-mount", mounting(shipper, "/var/log/containers"))
    assert not messages("missing-host-mount", mounting(shipper, "/var/log/containers", "/var/log/pods"))
    assert not messages("missing-host-mount", daemonset(shipper))


@pytest.mark.parametrize(
    ("container", "setting"),
    [
        ({"image": "x/kured"}, "hostPID"),
        ({"image": "x/metallb/speaker"}, "hostNetwork"),
        ({"command": ["kube-proxy"]}, "hostNetwork"),
    ],
)
def test_a_needed_namespace_of_the_host(container, setting):
    assert messages("missing-privilege", daemonset(container))
    assert not messages("missing-privilege", daemonset(container, **{setting: True}))


def test_an_installed_sidecar_holds_its_default_port(tmp_path):
    probe = daemonset({"image": "x/livenessprobe:v2.14.0"}, hostNetwork=True)
    cluster = "apiVersion: preflight/v1\nkind: ClusterFacts\ncomplete: [Node]\n---\n"
    cluster += "apiVersion: v1\nkind: Node\nmetadata: {name: worker}\n"
    write(tmp_path, {"nodes.yaml": cluster, "other.yaml": probe.replace("agent", "other")})
    facts = ["--facts", tmp_path / "nodes.yaml", "--facts", tmp_path / "other.yaml"]
    (found,) = findings("check", "-", *facts, stdin=probe, rule="host-port-taken")
    assert "9808/TCP" in found["message"]


def test_the_collector_looks_for_programs(tmp_path):
    write(tmp_path, {"usr/sbin/iscsiadm": "", "etc/hostname": "worker\n"})
    paths = yaml.safe_load(run("facts", "--host", "--root", tmp_path).stdout)["paths"]
    assert (paths["/usr/sbin/iscsiadm"], paths["/usr/bin/iscsiadm"]) == ("file", "absent")


@pytest.mark.parametrize(
    ("need", "said"),
    [
        ("ports: [{default: 70000}]", "from 1 to 65535"),
        ("ports: [{}]", "needs `flag` or `default`"),
        ("hostPrograms: [{name: /sbin/lvm, why: a}]", "without a folder"),
        ("podNetwork: {env: A}", "needs `why`"),
        ("permissions: [{verbs: get, why: a}]", "needs `resources`"),
    ],
)
def test_a_wrong_need_is_refused(tmp_path, need, said):
    head = "apiVersion: preflight/v1\nkind: RulePack\nname: acme\n"
    write(tmp_path, {"acme.yaml": head + f"components: [{{id: a, title: a, match: [{{tag: a}}], {need}}}]\n"})
    done = run("lint", "-", "--rules", tmp_path, stdin=daemonset())
    assert done.returncode == 2
    assert said in done.stdout + done.stderr
