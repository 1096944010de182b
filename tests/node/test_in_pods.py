"""preflight itself in a pod: as the collector, and with --in-cluster."""

import re

import yaml
from node_cases import image, workload
from real_node import NODE_NAME
from support import ROOT


def test_the_collector_describes_the_node(facts):
    documents = yaml.safe_load_all(facts.read_text())
    (host,) = [each for each in documents if each["kind"] == "HostFacts"]
    assert host["node"] == NODE_NAME
    assert host["virtualization"] == "qemu"
    assert host["architecture"] == "amd64"
    assert host["containerRuntime"] == "containerd"
    assert host["kubeletRoot"] == "/var/lib/kubelet"
    assert {"class": "0200", "vendor": "1af4", "device": "1000"} in host["pciDevices"]
    assert host["paths"]["/srv/file"] == "file"
    assert host["paths"]["/srv/none"] == "absent"
    assert host["paths"]["/run/containerd/containerd.sock"] == "socket"
    assert host["readOnly"] == ["/srv/read-only/new"]


def test_in_cluster_reads_the_facts_with_the_manuals_role(node, facts):
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/cluster.md").read_text(), re.DOTALL)
    role = yaml.safe_load(next(block for block in blocks if "kind: ClusterRole" in block))
    name = {"name": "reader"}
    account = {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": name}
    binding = {
        "apiVersion": role["apiVersion"],
        "kind": "ClusterRoleBinding",
        "metadata": name,
        "roleRef": {"kind": "ClusterRole", "name": role["metadata"]["name"]},
        "subjects": [{"kind": "ServiceAccount", "namespace": "default", **name}],
    }
    # It stays up, since an emulated containerd drops the end of a long log when its container ends.
    script = "preflight facts --in-cluster; echo ended with $?; sleep inf"
    pod = workload("reader", {"app": image("preflight", command=["sh", "-c", script])})
    pod["spec"] |= {"serviceAccountName": "reader", "automountServiceAccountToken": True}
    for each in (role, account, binding, pod):
        created = node.cluster.create(each)
        assert created.ok, created.message

    def whole_log():
        text = node.kubectl("logs", "reader").stdout
        return "ended with" in text and text

    printed = node.wait_for(whole_log, "the end of the pod's log")
    assert "ended with 0" in printed, printed
    assert "containerd://" in printed
    assert "name: holder" in printed
    # The role does not reach the collector's log, and nothing else is missing.
    assert [line for line in printed.splitlines() if "left out" in line and "pods/log" not in line] == []
