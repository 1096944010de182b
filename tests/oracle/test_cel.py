"""The CEL rules of CRDs: preflight's verdicts equal the API server's, rule by rule."""

import os
import random
import re

import cel_generator
import pytest
import yaml
from control_plane import wait_until
from support import TESTDATA, report, write
from verdicts import as_stream, by_object, our_errors

GROUP = "cel.example.com"
SEED = int(os.environ.get("CEL_SEED", "1"))
RULES, OBJECTS = 400, 8


def crd(kind, spec, **version):
    plural = kind.lower() + "s"
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{GROUP}"},
        "spec": {
            "group": GROUP,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema, **version}],
        },
    }


def resource(kind, spec, name="a"):
    metadata = {"name": name, "namespace": "default"}
    return {"apiVersion": f"{GROUP}/v1", "kind": kind, "metadata": metadata, "spec": spec}


def numbered_crd(kind, rules, properties):
    """Whether a complaint quotes the rule or its message, it shows the rule's number."""
    validations = [{"rule": f"'#{n}#' != '' && ({rule}\n)", "message": f"#{n}#"} for n, rule in rules.items()]
    return crd(kind, {"type": "object", "properties": properties, "x-kubernetes-validations": validations})


def verdicts(rules, messages):
    found = dict.fromkeys(rules, "true")
    for message in messages:
        number = re.search(r"#(\d+)#", message)
        assert number, message
        found[int(number[1])] = (
            "false" if message.endswith(number[0]) and "rule: #" not in message else "error"
        )
    return found


def causes(reply):
    return [cause["message"] for cause in reply.body.get("details", {}).get("causes", [])]


def judged_by_both(control_plane, definition, rules, objects):
    """For each object, the server's verdict on each rule, and ours."""
    created = control_plane.create(definition)
    assert created.ok, created.message
    result = report("lint", "-", stdin=as_stream([definition, *objects]))
    assert not [entry for entry in result["unchecked"] if "CEL" in entry["what"]]
    of_definition, *ours = by_object(result["findings"], len(objects) + 1)
    assert not of_definition
    for obj, found in zip(objects, ours, strict=True):
        reply = control_plane.create(obj, dry_run=True)
        yield verdicts(rules, causes(reply)), verdicts(rules, [f["message"] for f in found])


def test_the_recorded_verdicts_are_the_servers(control_plane):
    lines = (TESTDATA / "cel" / "expressions.txt").read_text().splitlines()
    cases = {n: line.split(" ", 1) for n, line in enumerate(lines, 1) if line and line[0] != "#"}
    rules = {n: rule for n, (_, rule) in cases.items()}
    definition = numbered_crd("Record", rules, {})
    [(theirs, ours)] = judged_by_both(control_plane, definition, rules, [resource("Record", {})])
    assert ours == theirs == {n: verdict for n, (verdict, _) in cases.items()}


def test_the_rules_that_compile_are_the_recorded_ones(control_plane):
    lines = (TESTDATA / "cel" / "compiled.txt").read_text().splitlines()
    cases = [line.split(" ", 1) for line in lines if line[0] != "#"]
    properties = yaml.safe_load((TESTDATA / "cel" / "compiled-schema.yaml").read_text())
    rules = [{"rule": rule} for _, rule in cases]
    spec = {"type": "object", "properties": properties, "x-kubernetes-validations": rules}
    refusal = control_plane.create(crd("Compiled", spec), dry_run=True)
    refused = {int(n) for n in re.findall(r"x-kubernetes-validations\[(\d+)\]", refusal.message)}
    assert [["no" if n in refused else "yes", rule] for n, (_, rule) in enumerate(cases)] == cases


def test_generated_rules(control_plane):
    rng = random.Random(SEED)
    rules = {n: cel_generator.expression(rng) for n in range(RULES)}
    # The server refuses a rule that may cost too much, or that has a constant which fails.
    refusal = control_plane.create(numbered_crd("Sample", rules, cel_generator.SCHEMA), dry_run=True)
    refused = {int(n) for n in re.findall(r"x-kubernetes-validations\[(\d+)\]", refusal.message)}
    rules = {n: rule for n, rule in rules.items() if n not in refused}
    assert len(rules) > RULES * 0.8, refusal.message[:2000]

    objects = [resource("Sample", cel_generator.value(rng), f"a{n}") for n in range(OBJECTS)]
    definition = numbered_crd("Sample", rules, cel_generator.SCHEMA)
    seen, wrong = set(), {}
    for obj, (theirs, ours) in zip(
        objects, judged_by_both(control_plane, definition, rules, objects), strict=True
    ):
        seen |= set(theirs.values())
        wrong |= {rules[n]: (theirs[n], ours[n], obj["spec"]) for n in rules if theirs[n] != ours[n]}
    assert not wrong, "\n".join(map(str, wrong.items()))
    assert seen == {"true", "false", "error"}


UPDATED = """
type: object
x-kubernetes-validations:
- {rule: "oldSelf.hasValue() || !has(self.late)", optionalOldSelf: true, message: late}
properties:
  late: {type: boolean}
  note: {type: string}
  class: {type: string, maxLength: 9, default: small, x-kubernetes-validations: [{rule: self == oldSelf, message: class}]}
  even: {type: integer, x-kubernetes-validations: [{rule: self % 2 == 0, message: even}]}
  plain:
    type: array
    maxItems: 4
    items: {type: integer, x-kubernetes-validations: [{rule: self % 2 == 0, message: plain}]}
  disks:
    type: array
    maxItems: 4
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]
    items:
      type: object
      required: [name]
      properties: {name: {type: string, maxLength: 9}, size: {type: integer}}
      x-kubernetes-validations:
      - rule: self.size >= oldSelf.size
        messageExpression: "'disk %s had %d'.format([self.name, oldSelf.size])"
"""
STORED = {"even": 1, "plain": [1, 2], "disks": [{"name": "a", "size": 5}, {"name": "b", "size": 1}]}


@pytest.fixture(scope="module")
def stored(control_plane):
    """An object that was stored before its CRD got rules, and that CRD."""
    strict = crd("Volume", yaml.safe_load(UPDATED))
    lax = yaml.safe_load(yaml.safe_dump(strict).replace("x-kubernetes-validations:", "example:"))
    assert control_plane.create(lax).ok
    version = control_plane.request("GET", control_plane.path_of(lax)).body["metadata"]
    old = control_plane.create(resource("Volume", STORED)).body
    assert control_plane.replace({**strict, "metadata": version}).ok
    probe = resource("Volume", STORED, "probe")
    wait_until(lambda: not control_plane.create(probe, dry_run=True).ok, "the rules")
    return strict, old


@pytest.mark.parametrize(
    ("change", "messages"),
    [
        ({"note": "only this", "late": True}, []),
        ({"even": 3}, ["even"]),
        ({"plain": [1, 4]}, ["plain"]),
        ({"class": "large"}, ["class"]),
        ({"disks": [{"name": "b", "size": 2}, {"name": "c", "size": 0}]}, []),
        ({"disks": [{"name": "b", "size": 5}, {"name": "a", "size": 4}]}, ["disk a had 5"]),
    ],
)
def test_updates(control_plane, stored, tmp_path, change, messages):
    definition, old = stored
    new = resource("Volume", {**STORED, **change})
    reply = control_plane.replace({**new, "metadata": old["metadata"]}, dry_run=True)
    assert [cause.rsplit(": ", 1)[1] for cause in causes(reply)] == messages

    write(tmp_path, {"facts.yaml": as_stream([definition, old])})
    found = report("lint", "-", "--facts", tmp_path / "facts.yaml", stdin=as_stream([new]))["findings"]
    assert [f["message"].rsplit(": ", 1)[1] for f in found if f["severity"] == "error"] == messages


def test_a_choice_between_formats(control_plane):
    address = {"type": "string", "oneOf": [{"format": "ipv4"}, {"format": "ipv6"}]}
    host = {"type": "string", "oneOf": [{"format": "ipv6"}, {"format": "hostname"}]}
    definition = crd("Peer", {"type": "object", "properties": {"address": address, "host": host}})
    assert control_plane.create(definition).ok
    specs = [{"address": text} for text in ("10.0.0.1", "::1", "::ffff:1.2.3.4", "x")]
    objects = [
        resource("Peer", spec, f"a{n}")
        for n, spec in enumerate([*specs, {"host": "::1"}, {"host": "example.com"}])
    ]
    accepted = [control_plane.create(obj, dry_run=True).ok for obj in objects]
    assert [not errors for errors in our_errors(objects, [definition])] == accepted
    assert accepted.count(False) == 2
