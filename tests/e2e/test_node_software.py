"""The packs for network plugins, storage drivers and agents, each on a pod that lacks a need."""

import pytest
import yaml
from samples import daemonset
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
        ({"image": "x/node-exporter", "args": ["--path.sysfs=/host/sys"]}, "/sys"),
        ({"image": "x/node-problem-detector", "args": ["--config=/c/kernel-monitor.json"]}, "/dev/kmsg"),
        ({"command": ["virt-handler"]}, "/var/lib/kubelet/pods"),
    ],
)
def test_a_needed_mount(container, path):
    assert f"`{path}`" in messages("missing-host-mount", daemonset(container))
    assert f"`{path}`" not in messages("missing-host-mount", mounting(container, path))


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
        ("podNetwork: {why: a}", "needs `env` or `setting`"),
        ("permissions: [{verbs: get, why: a}]", "needs `resources`"),
    ],
)
def test_a_wrong_need_is_refused(tmp_path, need, said):
    head = "apiVersion: preflight/v1\nkind: RulePack\nname: acme\n"
    write(tmp_path, {"acme.yaml": head + f"components: [{{id: a, title: a, match: [{{tag: a}}], {need}}}]\n"})
    done = run("lint", "-", "--rules", tmp_path, stdin=daemonset())
    assert done.returncode == 2
    assert said in done.stdout + done.stderr
