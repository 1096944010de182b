"""Charts against real Helm 3 and 4: the recorded fixtures, generated subcharts and schemas.

UPDATE=1 records the fixtures. CHART_SEEDS=N generates more.
"""

import json
import os
import random
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from chart_cases import FIXTURES, HELM_4, output_of, render, unpack
from support import HELM3, HELM4, UPDATE, environment, findings, write

KEYS = ["a", "b", "c", "enabled"]
SUBCHARTS = ["one", "two"]
DUMP = "v: {{ toJson .Values }}\nd: {{ range .Chart.Dependencies }}x{{ .Name }}{{ end }}\n"


def helm_outputs(arguments, folder):
    def ask(helm):
        command = [helm, "template", "rel", *shlex.split(arguments)]
        done = subprocess.run(command, cwd=folder, env=environment(), capture_output=True)
        done.stdout = done.stdout.decode()
        return output_of(done)

    with ThreadPoolExecutor() as pool:
        return dict(zip((3, 4), pool.map(ask, (HELM3, HELM4)), strict=True))


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_the_record_is_what_helm_prints(fixture, tmp_path):
    text, cases = unpack(fixture, tmp_path)
    for arguments in cases:
        outputs = helm_outputs(arguments, tmp_path)
        text += f"$ {arguments}\n{outputs[3]}"
        text += HELM_4 + outputs[4] if outputs[4] != outputs[3] else ""
    if UPDATE:
        fixture.write_text(text)
    assert text == fixture.read_text()


def random_table(rng, depth):
    def value():
        if depth and rng.random() < 0.55:
            return random_table(rng, depth - 1)
        return rng.choice([None, None, True, False, rng.randrange(99), "x", [None, {"a": None}]])

    return {key: value() for key in rng.sample(KEYS, rng.randrange(4))}


def random_values(rng, depth):
    values = random_table(rng, 2)
    if rng.random() < 0.5:
        values["global"] = random_table(rng, 1)
    if rng.random() < 0.3:
        values["exports"] = {"a": random_table(rng, 2)}
    if rng.random() < 0.3:
        values["tags"] = {tag: rng.choice([True, False, "x"]) for tag in rng.sample("pq", 1)}
    for name in [*SUBCHARTS, "alias"]:
        if depth and rng.random() < 0.4:
            values[name] = random_values(rng, depth - 1)
    return values


def random_dependency(rng, name, key):
    dependency = {"name": name, "version": "1.x"} | ({"alias": key} if key != name else {})
    if rng.random() < 0.6:
        dependency["condition"] = rng.choice([f"{key}.enabled", f"a,{key}.b", "global.enabled"])
    if rng.random() < 0.3:
        dependency["tags"] = rng.sample("pq", rng.randrange(1, 3))
    if rng.random() < 0.4:
        parent = rng.choice([".", "b", "c.a"])
        dependency["import-values"] = ["a", {"child": rng.choice("abc"), "parent": parent}]
    return dependency


def random_chart(rng, folder, name, depth, repeated=False):
    """A chart that is used twice has no aliased or undeclared subchart: Helm 3 loses those."""
    subcharts = SUBCHARTS[: rng.randrange(1, 3)] if depth else []
    metadata = {"apiVersion": "v2", "name": name, "version": "1.0.0"}
    aliased = not repeated and rng.random() < 0.4
    if subcharts and (repeated or rng.random() < 0.85):
        uses = [(sub, sub) for sub in subcharts] + [("one", "alias")] * aliased
        metadata["dependencies"] = [random_dependency(rng, *use) for use in uses]
    values = random_values(rng, depth)
    write(folder, {"Chart.yaml": json.dumps(metadata), "values.yaml": json.dumps(values)})
    write(folder, {"templates/dump.yaml": DUMP})
    for sub in subcharts:
        random_chart(rng, folder / "charts" / sub, sub, depth - 1, aliased and sub == "one")


@pytest.mark.parametrize("seed", range(int(os.environ.get("CHART_SEEDS", "25"))))
def test_generated_subcharts_get_helms_values(seed, tmp_path):
    rng = random.Random(seed)
    random_chart(rng, tmp_path / "app", "app", rng.randrange(3))
    write(tmp_path, {"user.yaml": json.dumps(random_values(rng, 2))})
    for major, expected in helm_outputs("app -f user.yaml", tmp_path).items():
        assert render("app -f user.yaml", major, tmp_path) == expected, f"Helm {major}"


DRAFTS = {
    4: "http://json-schema.org/draft-04/schema#",
    7: "http://json-schema.org/draft-07/schema#",
    2019: "https://json-schema.org/draft/2019-09/schema",
    2020: "https://json-schema.org/draft/2020-12/schema",
}
SCALARS = [None, True, 0, 1, 2.5, 6, "", "ab", "10.0.0.1", "a.example", "x:y", "a@b.example"]


def random_instance(rng, depth):
    shape = rng.randrange(3) if depth else 0
    if shape == 0:
        return rng.choice(SCALARS)
    items = [random_instance(rng, depth - 1) for _ in range(rng.randrange(4))]
    return items if shape == 1 else dict(zip(rng.sample("abc", 3), items, strict=False))


def random_schema(rng, draft, depth):
    def one():
        return random_schema(rng, draft, depth - 1)

    def some():
        return [one() for _ in range(rng.randrange(1, 3))]

    def by_key():
        return dict(zip(rng.sample("abc", 2), some(), strict=False))

    def closed():
        return rng.choice([False, one()])

    types = ["null", "boolean", "integer", "number", "string", "array", "object"]
    makers = {
        "type": lambda: rng.sample(types, rng.randrange(1, 5)),
        "enum": lambda: [*rng.sample(SCALARS, 6), {}, [1]],
        "required": lambda: rng.sample("abc", 1),
        "pattern": lambda: "^a",
        "format": lambda: rng.choice(["ipv4", "hostname", "uri", "email", "date", "other"]),
        "uniqueItems": lambda: True,
        "$ref": lambda: "#/definitions/short",
    }
    for name in "minimum maximum multipleOf minLength maxItems minProperties maxContains".split():
        makers[name] = lambda: rng.randrange(1, 4)
    if depth:
        makers |= dict.fromkeys("not if then else contains propertyNames".split(), one)
        makers |= dict.fromkeys("allOf anyOf oneOf prefixItems".split(), some)
        makers |= dict.fromkeys("properties patternProperties dependencies".split(), by_key)
        makers |= dict.fromkeys("additionalProperties additionalItems".split(), closed)
        makers |= dict.fromkeys("unevaluatedProperties unevaluatedItems".split(), closed)
        makers["items"] = one if draft == 2020 else rng.choice([one, some])
    return {name: makers[name]() for name in rng.sample(sorted(makers), rng.randrange(1, 5))}


def refused_keys(folder, schema, values):
    """The top-level keys that Helm refuses, and those that we do."""
    files = {"values.schema.json": json.dumps(schema), "values.yaml": json.dumps(values, indent=0)}
    write(folder, {"Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}", **files})
    helm = subprocess.run([HELM3, "template", folder], capture_output=True, text=True)
    ours = " ".join(f["message"] for f in findings("lint", folder, rule="values-schema"))
    return set(re.findall(r"at '/(p\d+)", helm.stderr)), set(re.findall(r"`(p\d+)", ours))


FORMAT_SAMPLES = {
    "date": ["2024-02-29", "2025-02-29", "2025-1-01"],
    "time": ["23:59:60Z", "12:00:60Z", "00:59:60+01:00", "+1:00:00.5z", "10:00:00"],
    "date-time": ["2025-01-01t10:00:00-08:00", "2025-01-01 10:00:00Z"],
    "duration": ["P1Y2DT3S", "P1D2Y", "PT", "P2W", "5m"],
    "period": ["P1D/2025-01-01T00:00:00Z", "P1D/P1D"],
    "email": ["@example.org", '"a b"@[IPv6:::1]', "a..b@c", "a@b, c@d", "a@[1.2.3.4]"],
    "hostname": ["a.b.", "a_b", "-a", ""],
    "ipv4": ["+10.0.0.1", "01.0.0.1", "1.2.3", "1.2.3.256"],
    "ipv6": ["::ffff:1.2.3.4", "1::2::3", "fe80::1%eth0"],
    "uri": ["a:b", "http://db:port/x", "/path", "http://[::1]:80", "http://a b"],
    "uri-reference": ["../a", "a\\b", "%zz"],
    "uri-template": ["/a/{b}", "/a/{b", "/{{a}}"],
    "uuid": ["123e4567-e89b-12d3-a456-426614174000", "123e4567"],
    "json-pointer": ["/a~1b", "/a~", "a"],
    "relative-json-pointer": ["0#", "01/a"],
    "regex": ["(a", "a+", "(?=a)"],
    "semver": ["1.2.3-rc.1+a", "1.2.3-01", "v1.2.3", "1.2"],
    "unknown": ["a"],
}


def test_formats_are_helms(tmp_path):
    samples = [(name, text) for name, texts in FORMAT_SAMPLES.items() for text in texts]
    properties = {f"p{n}": {"format": name} for n, (name, _) in enumerate(samples)}
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "properties": properties}
    helms, ours = refused_keys(tmp_path, schema, {f"p{n}": text for n, (_, text) in enumerate(samples)})
    assert helms and [samples[int(key[1:])] for key in helms ^ ours] == []


def test_a_dynamic_reference_takes_the_outermost_anchor(tmp_path):
    any_list = {"$id": "list", "items": {"$dynamicRef": "#item"}, "$defs": {"a": {"$dynamicAnchor": "item"}}}
    words = {"$id": "words", "$ref": "list", "$defs": {"a": {"$dynamicAnchor": "item", "type": "string"}}}
    properties = {"p0": {"$ref": "list"}, "p1": {"$ref": "words"}, "p2": {"$ref": "words"}}
    schema = {"properties": properties, "$defs": {"list": any_list, "words": words}}
    assert refused_keys(tmp_path, schema, {"p0": [1], "p1": [1], "p2": ["a"]}) == ({"p1"}, {"p1"})


@pytest.mark.parametrize("seed", range(int(os.environ.get("CHART_SEEDS", "8"))))
def test_generated_schemas_refuse_what_helm_refuses(seed, tmp_path):
    rng, draft = random.Random(seed), sorted(DRAFTS)[seed % len(DRAFTS)]
    names = [f"p{number}" for number in range(400)]
    properties = {name: {"allOf": [random_schema(rng, draft, 2)]} for name in names}
    values = {name: random_instance(rng, 2) for name in names}
    schema = {
        "$schema": DRAFTS[draft],
        "properties": properties,
        "definitions": {"short": {"maxLength": 2, "maxProperties": 2}},
    }
    write(tmp_path, {"Chart.yaml": "{name: app, version: 1.0.0}"})
    write(tmp_path, {"values.schema.json": json.dumps(schema), "values.yaml": json.dumps(values)})
    helm = subprocess.run([HELM3, "template", tmp_path], capture_output=True, text=True)
    theirs = set(re.findall(r"^- at '/(p\d+)", helm.stderr, flags=re.M))
    found = findings("lint", tmp_path, "--no-explore", rule="values-schema")
    ours = {re.match(r"`(p\d+)", finding["message"])[1] for finding in found}
    assert theirs and [(draft, name in ours, properties[name], values[name]) for name in ours ^ theirs] == []
