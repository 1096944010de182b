"""`check --installed` and `diagnose` on statuses and events that a real API server has stored."""

import json

import pytest
from control_plane import wait_until
from support import report, run, write
from troubles import daemonset, event, pod, waiting

LAST_WORDS = "could not log in with marzipan"


@pytest.fixture(scope="module")
def env(control_plane, tmp_path_factory):
    control_plane.namespace("ops")
    ended = {"terminated": {"reason": "Error", "exitCode": 3, "message": LAST_WORDS}}
    workload = daemonset()
    # No node has it, so a controller that another test has started leaves these pods alone.
    workload["spec"]["template"]["spec"]["nodeSelector"] = {"example.com/none": "true"}
    objects = [
        workload,
        pod(waiting("ContainerCreating")),
        event("FailedMount", "hostPath type check failed: /opt/b is not a directory"),
        pod({**waiting("CrashLoopBackOff"), "lastState": ended}, name="bare", owner=None),
        event("Unhealthy", "Liveness probe failed: bad key Zq81mmXk", name="bare"),
    ]
    for made in objects:
        reply = control_plane.create(made)
        assert reply.ok, reply.message
        if "status" in made:
            path, patch = control_plane.path_of(made) + "/status", {"status": made["status"]}
            reply = control_plane.request("PATCH", path, patch, "application/merge-patch+json")
            assert reply.ok, reply.message
    folder = tmp_path_factory.mktemp("login")
    yield {
        "KUBECONFIG": str(
            control_plane.write_kubeconfig(folder / "config", {"token": control_plane.token}, "ops")
        )
    }
    for made in objects:
        control_plane.delete(made)


def messages(result):
    return sorted(f["message"] for f in result["findings"] if f["rule"] == "not-running")


def test_live_saved_and_pasted_agree(control_plane, env, tmp_path):
    live = messages(report("check", "--installed", env=env))
    assert live == [
        "DaemonSet/agent is not running: the node has no `/opt/b` of the type that the hostPath volume asks for",
        "Pod/bare is not running: a container exits with status 3",
    ]
    snapshot = run("facts", env=env).stdout
    assert "marzipan" not in snapshot and "Zq81mmXk" not in snapshot
    write(tmp_path, {"facts.yaml": snapshot})
    assert messages(report("check", "--installed", "-n", "ops", "--facts", tmp_path / "facts.yaml")) == live

    items = [
        {**item, "apiVersion": version, "kind": kind}
        for version, kind in [("apps/v1", "DaemonSet"), ("v1", "Pod"), ("v1", "Event")]
        for item in control_plane.request("GET", control_plane.collection(version, kind, "ops")).body["items"]
    ]
    listed = json.dumps({"apiVersion": "v1", "kind": "List", "items": items})
    assert messages(report("diagnose", stdin=listed)) == live


def test_a_log_that_cannot_be_read_is_unchecked(env):
    """The pod's node does not exist, so the server has no kubelet to ask."""
    result = report("check", "--installed", "--logs", env=env)
    assert len(messages(result)) == 2
    assert "the log of pod bare" in str(result["unchecked"])


def test_what_the_real_scheduler_and_controllers_say(control_plane, env):
    control_plane.start_controllers()
    control_plane.namespace("said", {"pod-security.kubernetes.io/enforce": "baseline"})
    node = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "said-1"}}

    def deployment(name, **more):
        spec = {"containers": [{"name": "main", "image": "example.com/a:1"}], **more}
        template = {"metadata": {"labels": {"app": name}}, "spec": spec}
        return {
            "apiVersion": "apps/v1",
            "kind": "Deployment",
            "metadata": {"name": name, "namespace": "said"},
            "spec": {"selector": {"matchLabels": {"app": name}}, "template": template},
        }

    anywhere = [{"operator": "Exists"}]
    objects = [
        node,
        deployment("account", serviceAccountName="absent"),
        deployment("host", hostPID=True),
        deployment("picky", nodeSelector={"example.com/none": "true"}, tolerations=anywhere),
    ]
    expected = [
        "Deployment/account is not running: the ServiceAccount `absent` does not exist",
        "Deployment/host is not running: the namespace's Pod Security level `baseline:latest` refuses the pods",
        "Deployment/picky is not running: nodes lack the labels that the pod selects",
    ]

    def are_all_named():
        return messages(report("check", "--installed", "-n", "said", env=env)) == expected

    try:
        assert all(control_plane.create(made).ok for made in objects)
        wait_until(are_all_named, "the three causes", 30)
    finally:
        for made in objects:
            control_plane.delete(made)
