"""What comes in time: our verdict on a chart against a real `helm install`."""

import json
import subprocess

import pytest
from support import HELM3, report, write


def metadata(name, hook=None, weight=0):
    annotations = {"helm.sh/hook": hook, "helm.sh/hook-weight": str(weight)} if hook else {}
    return {"name": name, "annotations": annotations}


def definition(group, **hook):
    schema = {"openAPIV3Schema": {"type": "object"}}
    spec = {
        "group": group,
        "scope": "Namespaced",
        "names": {"kind": "Gadget", "plural": "gadgets"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
    }
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": metadata(f"gadgets.{group}", **hook),
        "spec": spec,
    }


@pytest.mark.parametrize(
    ("name", "folder", "crd_hook", "hook", "installs"),
    [
        ("folder", "crds", {}, {}, True),
        ("templates", "templates", {}, {}, False),
        ("early-crd", "templates", {"hook": "pre-install"}, {}, False),
        ("early-object", "templates", {}, {"hook": "pre-install"}, False),
        ("late-object", "templates", {}, {"hook": "post-install"}, True),
        ("weights", "templates", {"hook": "pre-install", "weight": 1}, {"hook": "pre-install"}, False),
        ("helm2", "templates", {"hook": "crd-install"}, {"hook": "post-install"}, False),
    ],
)
def test_a_crd_is_in_time_when_helm_installs(control_plane, tmp_path, name, folder, crd_hook, hook, installs):
    group = f"{name}.order.example.com"
    crd = definition(group, **crd_hook)
    gadget = {"apiVersion": f"{group}/v1", "kind": "Gadget", "metadata": metadata("one", **hook)}
    files = {
        "chart/Chart.yaml": "{apiVersion: v2, name: order, version: 1.0.0}",
        f"chart/{folder}/crd.yaml": json.dumps(crd, indent=1),
        "chart/templates/gadget.yaml": json.dumps(gadget, indent=1),
        "facts.yaml": "{apiVersion: preflight/v1, kind: ClusterFacts, complete: [CustomResourceDefinition]}",
    }
    write(tmp_path, files)
    control_plane.namespace("order")
    helm = subprocess.run(
        [HELM3, "install", name, "chart", "--namespace", "order", "--wait"],
        cwd=tmp_path,
        env={**control_plane.env, "KUBECACHEDIR": str(tmp_path / "cache")},
        capture_output=True,
        text=True,
    )
    control_plane.delete(crd)
    assert (helm.returncode == 0) == installs, helm.stderr

    ours = report("check", "chart", "--facts", "facts.yaml", cwd=tmp_path)
    errors = [f["rule"] for f in ours["findings"] if f["severity"] == "error"]
    assert ("missing-crd" not in errors) == installs
