"""One node for the whole run, with the collector on it."""

import json
import os
from pathlib import Path

import node_images
import pytest
from control_plane import ControlPlane
from images import tar
from node_cases import CASES, PORT_HOLDER, SETTINGS, broken, twins
from real_node import SERVER_FLAGS, WAIT_SECONDS, Node, is_ready
from support import run, write


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    guest = Path(os.environ["PREFLIGHT_GUEST"])
    folder = tmp_path_factory.mktemp("node")
    images = node_images.layout(guest, folder)
    write(folder / "images", images)
    with ControlPlane(folder, flags=SERVER_FLAGS) as cluster, Node(cluster, guest, tar(images)) as node:
        yield node


@pytest.fixture(scope="session")
def facts(node):
    """A snapshot from before any case is installed, with what the collector saw of the cases' paths."""
    folder = node.cluster.folder
    workloads = [*map(broken, CASES), twins(stay=False)]
    write(folder / "cases", {f"{each['metadata']['name']}.json": json.dumps(each) for each in workloads})
    collector = run(
        "facts", "--collector", folder / "cases", "--collector-image", node_images.reference("preflight")
    )
    applied = node.kubectl("apply", "-f", "-", stdin=collector.stdout)
    assert applied.returncode == 0, applied.stderr
    for each in (SETTINGS, PORT_HOLDER):
        assert node.cluster.create(each).ok
    for labels in ("app=holder", "app.kubernetes.io/name=preflight-collector"):
        node.wait_for(
            lambda labels=labels: any(map(is_ready, node.pods(labels))), f"a ready pod with {labels}"
        )

    def snapshot():
        text = run("facts", env=node.cluster.env, timeout=WAIT_SECONDS).stdout
        return "kind: HostFacts" in text and text

    return write(folder, {"facts.yaml": node.wait_for(snapshot, "the collector's log")}) / "facts.yaml"
