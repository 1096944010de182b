"""An error is always real: the API server refuses whatever preflight calls an error.

MUTATIONS=all tries every broken copy of testdata/kube/sound.yaml, not a seeded sample.
"""

import copy
import os
import random
import re

import pytest
import yaml
from control_plane import options
from support import TESTDATA, findings
from verdicts import as_stream, our_errors

SOUND = list(yaml.safe_load_all((TESTDATA / "kube" / "sound.yaml").read_text()))
CRDS = [obj for obj in SOUND if obj["kind"] == "CustomResourceDefinition"]
FIXTURES = sorted(TESTDATA.glob("rules/*/refused.yaml"))
SAMPLE = 1200
SHARE_FOUND = 0.9

ABSENT = object()
REPLACEMENTS = {
    str: ["", "Not valid!", "other", "x" * 70, 7],
    int: [0, -1, 70000, 2**31, "7", 1.5],
    float: [0, -1, "much"],
    bool: [True, False, "true"],
    list: [[], "text"],
    dict: [{}, "text"],
}


def places(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node)
    for key, child in children:
        yield (*path, key), child
        if isinstance(child, dict | list):
            yield from places(child, (*path, key))


def replaced(obj, path, value):
    result = parent = copy.deepcopy(obj)
    for key in path[:-1]:
        parent = parent[key]
    if value is ABSENT:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return result


def mutations():
    for obj in SOUND:
        for path, old in places(obj):
            if path in (("apiVersion",), ("kind",), ("metadata", "namespace")):
                continue
            values = [ABSENT, None, *REPLACEMENTS[type(old)]]
            if path[-1] == "nodePort":  # a dry run does not look at the range
                values = [ABSENT, None, 0, "7"]
            if isinstance(old, dict):
                values += [{**old, "surplus": "x"}, {**old, "Not valid!": "x"}]
            if isinstance(old, list):
                values.append(old + old[:1])
            yield from ((obj, path, value) for value in values if value != old)


def refuses(control_plane, like, body, content_type="application/json"):
    """The server's reason, or None. `like` is a well-formed object of the same kind."""
    if control_plane.resource(like.get("apiVersion", "v1"), like.get("kind")) is None:
        return "not served"
    namespace = (like.get("metadata") or {}).get("namespace", "default")
    path = control_plane.collection(like.get("apiVersion", "v1"), like["kind"], namespace)
    reply = control_plane.request("POST", path + options(dry_run=True), body, content_type)
    return None if reply.ok or reply.status == 409 else reply.message


@pytest.fixture(scope="module")
def server(control_plane):
    for crd in CRDS:
        control_plane.create(crd)
    return control_plane


def test_sound_objects_pass_both(server):
    assert [refuses(server, obj, obj) for obj in SOUND] == [None] * len(SOUND)
    assert our_errors(SOUND) == [[]] * len(SOUND)


def test_broken_copies(server):
    chosen = list(mutations())
    if os.environ.get("MUTATIONS") != "all":
        chosen = random.Random(1).sample(chosen, SAMPLE)
    objects = [replaced(*mutation) for mutation in chosen]
    errors = our_errors(objects, before=CRDS)
    wrong, missed, refused = [], [], 0
    for (like, path, value), obj, ours in zip(chosen, objects, errors, strict=True):
        reason = refuses(server, like, obj)
        change = f"{like['kind']} {'.'.join(map(str, path))} = "
        change += "(absent)" if value is ABSENT else repr(value)[-40:]
        refused += reason is not None
        if ours and reason is None:
            wrong.append(f"{change}: {ours}")
        if reason and not ours:
            missed.append(f"{change}: {reason[-150:]}")
    print(*missed, f"found {refused - len(missed)} of {refused} in {len(objects)}", sep="\n")
    assert not wrong, "\n".join(wrong)
    assert len(missed) <= refused * (1 - SHARE_FOUND)


def documents(path):
    """Each document's first line, last line and text."""
    first = 1
    for text in re.split(r"(?m)^---\n", path.read_text()):
        last = first + text.count("\n")
        yield first, last, text
        first = last + 1


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.parent.name)
def test_rule_fixtures(server, path):
    """Each document of a refused.yaml is an error to both, each of an accepted.yaml to neither."""
    crds = ["--crds", TESTDATA / "kube" / "sound.yaml"]
    for file in (path, path.with_name("accepted.yaml")):
        errors = [f for f in findings("lint", file, *crds) if f["severity"] == "error"]
        for first, last, text in documents(file):
            rules = {f["rule"] for f in errors if first <= f["line"] <= last}
            reason = refuses(server, yaml.safe_load(text), text.encode(), "application/yaml")
            if file == path:
                assert reason and rules == {path.parent.name}, f"{file}:{first}: {rules}, {reason}"
            else:
                assert not reason and not rules, f"{file}:{first}: {rules}, {reason}"


def test_the_servers_own_schemas_agree_with_the_tables(server, tmp_path):
    """As facts of a version past the tables, they also turn an unknown field back into an error."""
    schemas = {}
    for path in server.request("GET", "/openapi/v3").body["paths"]:
        if path == "api/v1" or path.startswith(("apis/apps/", "apis/batch/", "apis/networking")):
            document = server.request("GET", f"/openapi/v3/{path}").body
            schemas.update(document.get("components", {}).get("schemas", {}))
    ours = {"apiVersion": "preflight/v1"}
    facts = tmp_path / "facts.json"
    cluster = {**ours, "kind": "ClusterFacts", "version": "v1.99.0"}
    facts.write_text(as_stream([cluster, {**ours, "kind": "ClusterSchemas", "schemas": schemas}]))

    stream = as_stream([*SOUND, replaced(SOUND[0], ("spec", "surplus"), "x")])
    found = findings("lint", "-", "--facts", facts, stdin=stream, rule="unknown-field")
    assert [(f["line"], f["severity"]) for f in found] == [(2 * len(SOUND) + 2, "error")]
