"""`check` and `facts` against a real API server."""

import json
import re

import pytest
import yaml
from control_plane import wait_until
from support import ROOT, report, run, write

NAMESPACE = "live"
GPU_LABEL = "nvidia.com/gpu.present"
RBAC = "rbac.authorization.k8s.io"


def daemonset(name, container, **pod):
    template = {
        "metadata": {"labels": {"app": name}},
        "spec": {"containers": [{"name": name, **container}], **pod},
    }
    spec = {"selector": {"matchLabels": {"app": name}}, "template": template}
    return {
        "apiVersion": "apps/v1",
        "kind": "DaemonSet",
        "metadata": {"name": name, "namespace": NAMESPACE},
        "spec": spec,
    }


def host_paths(paths):
    mounts = [{"name": f"v{n}", "mountPath": inside} for n, inside in enumerate(paths.values())]
    return mounts, [{"name": f"v{n}", "hostPath": {"path": path}} for n, path in enumerate(paths)]


def device_plugin():
    mounts, volumes = host_paths({"/var/lib/kubelet/device-plugins": "/var/lib/kubelet/device-plugins"})
    container = {"image": "nvcr.io/nvidia/k8s-device-plugin:v0.17.0", "volumeMounts": mounts}
    return daemonset("plugin", container, volumes=volumes, nodeSelector={GPU_LABEL: "true"})


def topology_updater():
    socket = {
        "/var/lib/kubelet/pod-resources/kubelet.sock": "/host-var/lib/kubelet-podresources/kubelet.sock"
    }
    mounts, volumes = host_paths({**socket, "/sys": "/host-sys", "/var/lib/kubelet": "/host-var/lib/kubelet"})
    container = {
        "image": "registry.k8s.io/nfd/node-feature-discovery:v0.17.3",
        "command": ["nfd-topology-updater"],
    }
    return daemonset("updater", {**container, "volumeMounts": mounts}, volumes=volumes)


@pytest.fixture(scope="module")
def node(control_plane):
    control_plane.namespace(NAMESPACE)
    made = {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": "live-1", "labels": {"kubernetes.io/os": "linux"}},
    }
    assert control_plane.create(made).ok
    yield made
    control_plane.delete(made)


def login(cluster, folder, user=None):
    path = cluster.write_kubeconfig(folder / "config", user or {"token": cluster.token}, NAMESPACE)
    return {"KUBECONFIG": str(path)}


def errors(env, *args, manifest=None):
    result = report("check", *args, *(["-"] if manifest else []), stdin=yaml.dump(manifest), env=env)
    assert result["status"] != 2
    return [f["rule"] for f in result["findings"] if f["severity"] == "error"]


def test_zero_pods_until_the_node_is_labelled(control_plane, node, tmp_path):
    env = login(control_plane, tmp_path)
    assert errors(env, manifest=device_plugin()) == ["daemonset-zero-pods"]
    assert control_plane.create(device_plugin()).ok
    assert (
        errors(env, "--installed") == errors(env, "--installed", "-n", NAMESPACE) == ["daemonset-zero-pods"]
    )
    listed = control_plane.request("GET", f"/apis/apps/v1/namespaces/{NAMESPACE}/daemonsets").body
    assert errors(env, manifest=listed) == ["daemonset-zero-pods"]

    label = {"metadata": {"labels": {GPU_LABEL: "true"}}}
    assert control_plane.request(
        "PATCH", control_plane.path_of(node), label, "application/merge-patch+json"
    ).ok
    assert errors(env, "--installed") == []
    control_plane.delete(device_plugin())
    assert errors(env, manifest=device_plugin()) == []


def test_a_missing_crd_until_it_is_added_and_the_same_from_a_snapshot(control_plane, node, tmp_path):
    env = login(control_plane, tmp_path)
    manifest = yaml.dump(topology_updater())
    write(tmp_path, {"facts.yaml": run("facts", env=env).stdout})
    live = report("check", "-", stdin=manifest, env=env)
    saved = report("check", "-", "-n", NAMESPACE, "--facts", tmp_path / "facts.yaml", stdin=manifest)
    assert live["findings"] == saved["findings"]
    assert live == saved
    assert errors(env, manifest=topology_updater()) == ["missing-crd"]

    group, plural = "topology.node.k8s.io", "noderesourcetopologies"
    version = {
        "name": "v1alpha2",
        "served": True,
        "storage": True,
        "schema": {"openAPIV3Schema": {"type": "object"}},
    }
    crd = {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {
            "name": f"{plural}.{group}",
            "annotations": {"api-approved.kubernetes.io": "unapproved, a test"},
        },
        "spec": {
            "group": group,
            "scope": "Cluster",
            "names": {"plural": plural, "kind": "NodeResourceTopology"},
            "versions": [version],
        },
    }
    assert control_plane.create(crd).ok
    assert errors(env, manifest=topology_updater()) == []
    control_plane.delete(crd)


@pytest.mark.parametrize("through_plugin", [False, True])
@pytest.mark.parametrize("method", ["token", "certificate"])
def test_log_in(control_plane, node, tmp_path, method, through_plugin):
    certificate, key = control_plane.client_cert, control_plane.client_key
    user = status = {"token": control_plane.token}
    if method == "certificate":
        user = {"client-certificate": str(certificate), "client-key": str(key)}
        status = {"clientCertificateData": certificate.read_text(), "clientKeyData": key.read_text()}
    if through_plugin:
        version = "client.authentication.k8s.io/v1"
        write(
            tmp_path,
            {"credential": json.dumps({"apiVersion": version, "kind": "ExecCredential", "status": status})},
        )
        user = {
            "exec": {
                "apiVersion": version,
                "command": "cat",
                "args": [str(tmp_path / "credential")],
                "interactiveMode": "Never",
            }
        }
    assert "name: live-1" in run("facts", env=login(control_plane, tmp_path, user)).stdout


def test_long_lists_are_paged_and_no_secret_is_saved(control_plane, tmp_path):
    control_plane.namespace("paged")
    for number in range(520):
        metadata = {"name": f"s{number}", "namespace": "paged", "annotations": {"note": "hunter2"}}
        control_plane.create(
            {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": {"k": "hunter2"}}
        )
    container = {
        "image": "example.com/a:1",
        "env": [{"name": "DB", "value": "hunter2"}],
        "args": ["--token", "hunter2", "--password=hunter2"],
    }
    workload = daemonset("holder", container)
    workload["metadata"]["namespace"] = "paged"
    assert control_plane.create(workload).ok
    saved = run("facts", "-n", "paged", env=login(control_plane, tmp_path)).stdout
    control_plane.delete(workload)
    assert saved.count("\nkind: Secret\n") == 520 and "name: holder" in saved
    assert "hunter2" not in saved and "aHVudGVyMg" not in saved and control_plane.token not in saved


def test_a_forbidden_list_is_unknown_and_the_documented_role_is_enough(control_plane, node, tmp_path):
    env = login(control_plane, tmp_path, {"token": control_plane.viewer_token})
    workload = daemonset("agent", {"image": "example.com/a:1"}, nodeSelector={"nobody": "has-this"})
    result = report("check", "-", stdin=yaml.dump(workload), env=env)
    assert result["status"] == 0
    assert "list nodes" in json.dumps(result["unchecked"])

    page = (ROOT / "docs/cluster.md").read_text()
    role = yaml.safe_load(re.search(r"```yaml\n(apiVersion: rbac.*?)```", page, re.DOTALL)[1])
    binding = {"apiVersion": f"{RBAC}/v1", "kind": "ClusterRoleBinding", "metadata": {"name": "live-viewer"}}
    binding["roleRef"] = {"apiGroup": RBAC, "kind": "ClusterRole", "name": role["metadata"]["name"]}
    binding["subjects"] = [{"apiGroup": RBAC, "kind": "User", "name": "viewer"}]
    assert control_plane.create(role).ok and control_plane.create(binding).ok
    wait_until(lambda: "forbidden:" not in run("facts", env=env).stdout, "the role to allow every list", 10)
    assert errors(env, manifest=workload) == ["daemonset-zero-pods"]
    control_plane.delete(binding)


def test_the_server_accepts_the_collector(control_plane):
    for made in yaml.safe_load_all(run("facts", "--collector", "-n", "default", "--path", "/a b").stdout):
        assert control_plane.create(made, dry_run=True).ok
