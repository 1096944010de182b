"""What docs/compatibility.md promises, held against testdata/released.

Those files are what users of a release have, so they are added to and never changed:
`interface.yaml` lists the names, and `stored` has each stored format with every key of its version 1.
"""

import json
import re

import pytest
import yaml
from samples import broken, config_map
from support import ROOT, TESTDATA, report, run

STORED = TESTDATA / "released" / "stored"
RELEASED = yaml.safe_load((TESTDATA / "released" / "interface.yaml").read_text())


def test_rule_ids():
    assert set(RELEASED["rules"]) <= {rule["id"] for rule in report("rules")["rules"]}


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_commands_and_flags(command):
    synopses = re.findall(r"^ +(?:(-\w), )?(--[\w-]+)", run(command, "--help").stdout, re.MULTILINE)
    assert set(RELEASED["flags"][command]) <= {flag for synopsis in synopses for flag in synopsis}


def test_the_words_that_flags_take():
    for start, words in RELEASED["choices"].items():
        assert [word for word in words if run(*start.split(), word, "--help").returncode] == []


def test_exit_statuses():
    assert [run("lint", "-", stdin=text).returncode for text in (config_map(), broken(), "")] == [0, 1, 2]


def test_hook_ids_and_the_inputs_of_the_action():
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert set(RELEASED["hooks"]) <= {hook["id"] for hook in hooks}
    assert set(RELEASED["action"]) <= set(yaml.safe_load((ROOT / "action.yml").read_text())["inputs"])


def key_paths(value, prefix=""):
    """Dotted, with lists left out. What lies under `values` is the chart's."""
    if isinstance(value, list):
        for item in value:
            yield from key_paths(item, prefix)
    elif isinstance(value, dict) and not prefix.endswith(".values."):
        for key, inner in value.items():
            yield prefix + key
            yield from key_paths(inner, f"{prefix}{key}.")


def test_json_keys():
    facts = ROOT / "examples/cluster.yaml"
    reports = [
        report("lint", ROOT / "examples", "missing.yaml", "--facts", facts),
        report("lint", "app", "--coverage", "--config", "config.yaml", cwd=STORED),
        report("check", TESTDATA / "released" / "curable", "--facts", facts),
    ]
    assert {each["version"] for each in reports} == {1}
    assert set(RELEASED["json"]["report"]) <= set(key_paths(reports))
    assert set(RELEASED["json"]["rules"]) <= set(key_paths(report("rules")))


@pytest.fixture(scope="module")
def stored():
    return report("lint", "--config", "config.yaml", "--no-baseline", cwd=STORED)


def test_the_stored_files_open(stored):
    assert stored["failures"] == []


@pytest.mark.parametrize(
    ("rule", "severity", "shown"),
    [
        pytest.param("unknown-field", "error", "ConfigMap/east-apps-prod-30", id="config: charts"),
        pytest.param("duplicate-key", "note", "ConfigMap/repeated", id="config: severity"),
        pytest.param("wrong-type", "error", "Widget/widget", id="config: crds"),
        pytest.param("missing-reference", "error", "`shop`", id="facts: completeIn"),
        pytest.param("daemonset-misses-hardware", "warning", "pool/gpu", id="facts: nodePools"),
        pytest.param("host-path-mismatch", "error", "/etc/acme", id="facts: paths"),
        pytest.param("missing-host-mount", "error", "/opt/acme/driver", id="pack: mounts"),
        pytest.param("missing-crd", "warning", "cards.acme.example", id="pack: crds"),
        pytest.param("image-lacks-file", "error", "acme-probe", id="pack: files"),
        pytest.param("missing-interpreter", "error", "/bin/bash", id="pack: images"),
    ],
)
def test_the_stored_files_have_their_effect(stored, rule, severity, shown):
    found = [f for f in stored["findings"] if (f["rule"], f["severity"]) == (rule, severity)]
    assert shown in json.dumps(found)


def test_the_stored_exclusion_holds(stored):
    assert "vendor/excluded.yaml" not in {f["file"] for f in stored["findings"]}


def test_the_stored_baseline_accepts_each_of_its_findings():
    entries = json.loads((STORED / "baseline.json").read_text())["findings"]
    assert report("lint", "--config", "config.yaml", cwd=STORED)["summary"]["baselined"] == len(entries) > 0
