"""What preflight foretells, what the node then does, and what preflight makes of that."""

import json
import re

import pytest
from node_cases import CASES, broken, twins
from real_node import WAIT_SECONDS, is_ready
from support import report, run


def foretold(node, facts, workload):
    """The errors and warnings of `check` before the install."""
    spec = workload["spec"].get("template", workload)["spec"]
    layout = node.cluster.folder / "images"
    names = {container["image"] for container in spec["containers"]}
    sources = [f"--image={name}=oci:{layout}:{name.split(':')[1]}" for name in names]
    result = report("check", "-", "--facts", facts, "--no-cache", *sources, stdin=json.dumps(workload))
    assert result["status"] != 2, result
    return [finding for finding in result["findings"] if finding["severity"] != "note"]


def log_of(node, pod):
    """Empty if there is none, or if a busy kubelet did not answer."""
    return node.kubectl("logs", pod["metadata"]["name"]).stdout


def exit_codes(pod):
    states = [status["state"] for status in pod["status"].get("containerStatuses", [])]
    return [state["terminated"]["exitCode"] for state in states if "terminated" in state]


def wait_for_failure(node, case):
    """The pod, once the node has said what the case expects."""

    def failed_pod():
        for pod in node.pods(f"app={case.name}"):
            assert pod["status"]["phase"] != "Succeeded", "the node runs it"
            said = json.dumps([pod["status"], node.events(pod)])
            has_ended = any(exit_codes(pod)) or "CrashLoopBackOff" in said
            if case.only_in_log:
                said = said + log_of(node, pod) if has_ended else ""
            if re.search(case.node_says, said):
                return pod
        return None

    return node.wait_for(failed_pod, f"the node to say `{case.node_says}`")


def installed_findings(node, workload):
    """What `check --installed --logs` says of why this workload does not run."""
    result = report("check", "--installed", "--logs", env=node.cluster.env, timeout=WAIT_SECONDS)
    title = f"{workload['kind']}/{workload['metadata']['name']}"
    return [each for each in result["findings"] if each["rule"] == "not-running" and each["object"] == title]


def diagnosed(text):
    output = run("diagnose", "--format", "json", stdin=text).stdout
    return json.loads(output)["findings"] if output else []


def expect_cause(node, case, source, diagnose):
    """Asks again if need be: a status may lag behind its event, and a crashing pod runs now and then."""
    seen = []

    def names_cause():
        messages = [finding["message"] for finding in diagnose()]
        if messages not in seen:
            seen.append(messages)
            print(f"{source}: {messages}")
        return any(case.cause in message for message in messages)

    node.wait_for(names_cause, f"{source} to say: {case.cause}")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_fault_is_foretold_happens_and_is_diagnosed(node, facts, case):
    workload = broken(case)
    findings = foretold(node, facts, workload)
    assert [(each["rule"], each["severity"]) for each in findings] == [(case.rule, case.severity)], findings

    created = node.cluster.create(workload)
    assert created.ok, created.message
    try:
        pod = wait_for_failure(node, case)

        def pasted():
            described = node.kubectl("describe", "pod", pod["metadata"]["name"]).stdout
            return described + (log_of(node, pod) if case.only_in_log else "")

        expect_cause(node, case, "check --installed", lambda: installed_findings(node, workload))
        expect_cause(node, case, "diagnose", lambda: diagnosed(pasted()))
    finally:
        # No garbage collector runs, so a DaemonSet's pod is deleted too.
        for each in (workload, *node.pods(f"app={case.name}")):
            node.cluster.delete({"apiVersion": "v1", "kind": "Pod", **each})


@pytest.mark.parametrize("stay", [False, True], ids=["that-end", "that-stay"])
def test_the_twins_pass_run_and_get_no_diagnosis(node, facts, stay):
    workload = twins(stay)
    assert foretold(node, facts, workload) == []

    created = node.cluster.create(workload)
    assert created.ok, created.message

    def is_healthy():
        pod = node.get(node.cluster.path_of(workload))
        assert not any(exit_codes(pod)), pod["status"]
        return is_ready(pod) if stay else pod["status"]["phase"] == "Succeeded"

    try:
        node.wait_for(is_healthy, "the twins to run")
        assert installed_findings(node, workload) == []
    finally:
        node.cluster.delete(workload)
