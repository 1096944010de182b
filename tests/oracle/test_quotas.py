"""ResourceQuotas and LimitRanges: preflight refuses the pods that the API server refuses."""

import random
import time

import pytest
from support import findings
from verdicts import as_stream

RULES = {"quota-exceeded", "outside-limit-range"}
AMOUNTS = {"cpu": ["100m", "500m", "1", "2"], "memory": ["64Mi", "256Mi", "1Gi", "2Gi"]}
RANGES = [
    None,
    {"type": "Container", "max": {"memory": "1Gi"}},
    {"type": "Container", "min": {"cpu": "500m"}, "default": {"cpu": "1", "memory": "256Mi"}},
    {"type": "Container", "maxLimitRequestRatio": {"cpu": "2"}, "defaultRequest": {"cpu": "500m"}},
    {"type": "Pod", "max": {"cpu": "2"}, "min": {"memory": "256Mi"}},
]
QUOTAS = [
    None,
    {"hard": {"requests.cpu": "3"}},
    {"hard": {"limits.memory": "3Gi", "requests.example.com/gpu": "1"}},
    {"hard": {"pods": "0"}, "scopes": ["BestEffort"]},
    {"hard": {"cpu": "2"}, "scopes": ["Terminating"]},
]
USED = {"requests.cpu": "1", "limits.memory": "1Gi"}


def random_container(rng, name):
    resources = {"requests": {}, "limits": {}}
    for resource, amounts in AMOUNTS.items():
        pair = sorted(rng.choices(amounts, k=2), key=amounts.index)
        for side, amount in zip(resources, pair, strict=True):
            if rng.random() < 0.6:
                resources[side][resource] = amount
    if rng.random() < 0.15:
        resources["limits"]["example.com/gpu"] = "1"
    return {"name": name, "image": "app:1", "resources": resources}


def random_pod(rng, namespace):
    spec = {"containers": [random_container(rng, f"c{i}") for i in range(rng.choice([1, 1, 2]))]}
    if rng.random() < 0.3:
        sidecar = rng.choice([{}, {"restartPolicy": "Always"}])
        spec["initContainers"] = [{**random_container(rng, "init"), **sidecar}]
    if rng.random() < 0.4:
        spec["activeDeadlineSeconds"] = 60
    metadata = {"name": "pod", "namespace": namespace}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


def create(cluster, namespace, kind, spec):
    metadata = {"name": "bound", "namespace": namespace}
    reply = cluster.create({"apiVersion": "v1", "kind": kind, "metadata": metadata, "spec": spec})
    assert reply.ok, reply.message
    return reply.body


def set_up(cluster, namespace, limits, quota):
    cluster.namespace(namespace)
    if limits:
        create(cluster, namespace, "LimitRange", {"limits": [limits]})
    if quota:
        made = create(cluster, namespace, "ResourceQuota", quota)
        # No controller counts what is in use.
        made["status"] = {"hard": quota["hard"], "used": {k: USED.get(k, "0") for k in quota["hard"]}}
        assert cluster.request("PUT", cluster.path_of(made) + "/status", made).ok


@pytest.fixture(scope="module")
def namespaces(control_plane):
    names = []
    for i, limits in enumerate(RANGES):
        for j, quota in enumerate(QUOTAS):
            names.append(f"bounded-{i}-{j}")
            set_up(control_plane, names[-1], limits, quota)
    time.sleep(1)  # admission reads them from a cache
    return names


def test_pods_get_the_servers_verdict(control_plane, namespaces):
    rng = random.Random(1)
    refusals = 0
    for _ in range(8):
        # One pod for each namespace, since the pods of one install share a quota.
        pods = [random_pod(rng, namespace) for namespace in namespaces]
        found = findings("check", "-", "--kubeconfig", control_plane.kubeconfig, stdin=as_stream(pods))
        ours = {f["line"] // 2 - 1 for f in found if f["rule"] in RULES and f["severity"] == "error"}
        for index, pod in enumerate(pods):
            reply = control_plane.create(pod, dry_run=True)
            assert (index not in ours) == reply.ok, (pod, reply.message)
            refusals += not reply.ok
    assert 50 < refusals < 150
