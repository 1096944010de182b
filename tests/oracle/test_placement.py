"""Placement against the real DaemonSet controller and scheduler, on seeded random input."""

import json
import random

import pytest
from control_plane import wait_until
from support import report

NAMESPACE = "placement"
KEYS = ["zone", "disk", "example.com/rank", "example.com/gpu"]
VALUES = ["a", "b", "", "1", "5", "10"]
EFFECTS = ["NoSchedule", "NoExecute", "PreferNoSchedule"]
# Besides our own, those that DaemonSets tolerate by themselves, with some effects only.
TAINTS = ["dedicated", "example.com/gpu"] + [
    f"node.kubernetes.io/{name}"
    for name in (
        "not-ready",
        "unreachable",
        "disk-pressure",
        "memory-pressure",
        "pid-pressure",
        "unschedulable",
        "network-unavailable",
    )
]
NAMES = [f"placement-{number}" for number in range(12)]


def some(rng, make, most):
    return [make(rng) for _ in range(rng.randint(0, most))]


def random_node(rng, name):
    taints = {(rng.choice(TAINTS), rng.choice(EFFECTS)) for _ in range(rng.randint(0, 2))}
    room = {"cpu": "1000", "memory": "1Ti", "pods": "1000"}
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {
            "name": name,
            "labels": {key: rng.choice(VALUES) for key in KEYS if rng.random() < 0.7},
        },
        "spec": {
            "unschedulable": rng.random() < 0.15,
            "taints": [
                {"key": key, "value": rng.choice(["", "a"]), "effect": effect}
                for key, effect in sorted(taints)
            ],
        },
        "status": {"allocatable": {**room, "example.com/gpu": rng.choice(["0", "1000"])}},
    }


def random_expression(rng):
    operator = rng.choice(["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"])
    count = {"In": 3, "NotIn": 2, "Gt": 1, "Lt": 1}.get(operator, 0)
    return {"key": rng.choice(KEYS), "operator": operator, "values": rng.sample(VALUES, count)}


def random_term(rng):
    term = {"matchExpressions": some(rng, random_expression, 2)}
    if rng.random() < 0.2:
        field = {"key": "metadata.name", "operator": rng.choice(["In", "NotIn"])}
        term["matchFields"] = [{**field, "values": [rng.choice(NAMES)]}]
    return term


def random_toleration(rng):
    toleration = {"effect": rng.choice(["", *EFFECTS])}
    if rng.random() < 0.5:
        return {**toleration, "key": rng.choice(["", *TAINTS]), "operator": "Exists"}
    return {**toleration, "key": rng.choice(TAINTS), "value": rng.choice(["", "a"])}


def random_pod_spec(rng):
    spec = {
        "containers": [{"name": "main", "image": "registry.example/agent:1"}],
        "tolerations": some(rng, random_toleration, 4),
        "hostNetwork": rng.random() < 0.3,
    }
    if rng.random() < 0.3:
        spec["nodeSelector"] = {rng.choice(KEYS): rng.choice(VALUES)}
    if rng.random() < 0.7:
        terms = {"nodeSelectorTerms": [random_term(rng), *some(rng, random_term, 2)]}
        spec["affinity"] = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}
    return spec


def random_daemonset(rng, number):
    spec = random_pod_spec(rng)
    if rng.random() < 0.1:
        spec["nodeName"] = rng.choice([*NAMES, "absent"])
    labels = {"app": f"agent-{number}"}
    return {
        "apiVersion": "apps/v1",
        "kind": "DaemonSet",
        "metadata": {"name": labels["app"], "namespace": NAMESPACE},
        "spec": {
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": spec},
        },
    }


def random_pod(rng, number):
    spec = random_pod_spec(rng)
    limits = rng.choice([{}, {}, {"example.com/gpu": "1"}, {"cpu": "1001"}])
    spec["containers"][0]["resources"] = {"limits": limits}
    metadata = {"name": f"pod-{number}", "namespace": f"{NAMESPACE}-pods"}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


@pytest.fixture(scope="module")
def facts(control_plane, tmp_path_factory):
    """The nodes as the server returns them."""
    rng = random.Random(1)
    nodes = [random_node(rng, name) for name in NAMES]
    for node in nodes:
        assert control_plane.create(node).ok
    control_plane.start_controllers()
    path = tmp_path_factory.mktemp("placement") / "nodes.json"
    path.write_text(json.dumps(control_plane.request("GET", "/api/v1/nodes").body))
    yield path
    for node in nodes:
        control_plane.delete(node)


def predict(objects, facts):
    listed = json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})
    result = report("check", "-", "--facts", facts, stdin=listed)
    return {entry["name"]: entry["nodes"] for entry in result["placement"]}, result["findings"]


def settle(control_plane, objects, is_judged):
    """Creates the objects, and returns them once Kubernetes has looked at each."""
    first = objects[0]
    path = control_plane.collection(first["apiVersion"], first["kind"], first["metadata"]["namespace"])
    for obj in objects:
        reply = control_plane.create(obj)
        assert reply.ok, reply.message

    def listed():
        return control_plane.request("GET", path).body["items"]

    wait_until(lambda: all(map(is_judged, listed())), f"each {first['kind']} to be looked at")
    judged = listed()
    control_plane.request("DELETE", path + "?gracePeriodSeconds=0")
    return judged


def test_daemonsets_get_the_controllers_counts(control_plane, facts):
    # Pod Security refuses the pods, which spares the server; the controller counts all the same.
    control_plane.namespace(NAMESPACE, {"pod-security.kubernetes.io/enforce": "restricted"})
    rng = random.Random(2)
    daemonsets = [random_daemonset(rng, number) for number in range(200)]
    judged = settle(control_plane, daemonsets, lambda ds: "observedGeneration" in ds["status"])
    theirs = {ds["metadata"]["name"]: ds["status"]["desiredNumberScheduled"] for ds in judged}

    nodes, findings = predict(daemonsets, facts)
    assert {name: len(names) for name, names in nodes.items()} == theirs
    idle = list(theirs.values()).count(0)
    assert 20 < idle < 150
    errors = [f for f in findings if (f["rule"], f["severity"]) == ("daemonset-zero-pods", "error")]
    assert {f["message"].split()[0] for f in errors} == {
        f"DaemonSet/{name}" for name, count in theirs.items() if count == 0
    }


def test_pods_are_bound_where_they_fit(control_plane, facts):
    control_plane.namespace(f"{NAMESPACE}-pods")
    rng = random.Random(3)
    pods = [random_pod(rng, number) for number in range(100)]
    judged = settle(control_plane, pods, lambda pod: pod["status"].get("conditions"))

    nodes, _ = predict(pods, facts)
    for pod in judged:
        name = pod["metadata"]["name"]
        assert pod["spec"].get("nodeName") in (nodes[name] or [None]), name
