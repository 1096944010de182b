"""A DaemonSet, its pods and their events, with statuses as a kubelet writes them."""


def pod_spec():
    container = {
        "image": "example.com/agent:1",
        "name": "agent",
        "readinessProbe": {"tcpSocket": {"port": 80}},
        "resources": {"limits": {"memory": "10Mi"}},
    }
    volumes = [{"name": name, "hostPath": {"path": f"/opt/{name}", "type": "Directory"}} for name in "ab"]
    return {"containers": [container], "volumes": volumes}


def daemonset(wanted=1, ready=0):
    template = {"metadata": {"labels": {"app": "agent"}}, "spec": pod_spec()}
    return {
        "apiVersion": "apps/v1",
        "kind": "DaemonSet",
        "metadata": {"name": "agent", "namespace": "ops"},
        "spec": {"selector": {"matchLabels": {"app": "agent"}}, "template": template},
        "status": {"observedGeneration": 1, "desiredNumberScheduled": wanted, "numberReady": ready},
    }


def waiting(reason, message=""):
    return {"state": {"waiting": {"reason": reason, "message": message}}}


def pod(container_status, name="agent-a", owner="agent"):
    metadata = {"name": name, "namespace": "ops"}
    if owner:
        metadata["ownerReferences"] = [
            {"apiVersion": "apps/v1", "kind": "DaemonSet", "name": owner, "uid": "1"}
        ]
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": metadata,
        "spec": {**pod_spec(), "nodeName": "n1"},
        "status": {
            "phase": "Pending",
            "conditions": [{"type": "Ready", "status": "False"}],
            "containerStatuses": [{"name": "agent", **container_status}],
        },
    }


def event(reason, message, kind="Pod", name="agent-a"):
    return {
        "apiVersion": "v1",
        "kind": "Event",
        "metadata": {"name": f"{name}.{reason.lower()}", "namespace": "ops"},
        "involvedObject": {"kind": kind, "name": name, "namespace": "ops"},
        "type": "Warning",
        "reason": reason,
        "message": message,
    }
