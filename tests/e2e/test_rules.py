"""Runs testdata/rules/RULE/cases: each `$ arguments` line, then all its findings.

Those of other rules follow the rule's own, each on one line that starts with `also`.
UPDATE=1 records the findings instead of comparing them.
"""

import re
import shlex
import shutil
import subprocess

import pytest
from support import TESTDATA, UPDATE, report

RULES = TESTDATA / "rules"
FAILED = "[could not check]"


def describe(finding):
    place = f"{finding['file']}:{finding['line']}:{finding['column']}"
    yield f"{place}: {finding['severity']}: {finding['message']}"
    if finding.get("help"):
        yield f"  help: {finding['help']}".replace("\n", "\n  ")


def transcript(folder):
    for line in (folder / "cases").read_text().splitlines():
        if not line or line.startswith(("#", "$ ")):
            yield line
        if line.startswith("$ "):
            result = report(*shlex.split(line[2:]), cwd=folder)
            for finding in result["findings"]:
                if finding["rule"] == folder.name:
                    yield from describe(finding)
            for finding in result["findings"]:
                if finding["rule"] != folder.name:
                    yield f"  also {finding['rule']}: {next(describe(finding))}"
            if result["status"] == 2:
                yield FAILED


@pytest.mark.parametrize("rule", sorted(path.parent.name for path in RULES.glob("*/cases")))
def test_recorded_findings(rule, tmp_path):
    cases = RULES / rule / "cases"
    # In place, the rest of this repository would provide for the fixtures: charts, CRDs, labels.
    folder = shutil.copytree(cases.parent, tmp_path / "rules" / rule)
    for shared in ("facts", "kube"):
        (tmp_path / shared).symlink_to(TESTDATA / shared)
    if not cases.read_text().startswith("# Each folder is a repository"):
        subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    actual = "\n".join(transcript(folder)) + "\n"
    if UPDATE:
        cases.write_text(actual)
    assert actual == cases.read_text()


def test_every_error_says_what_to_do():
    """The recorded findings are the real ones, as the test above shows."""
    error_without_help = re.compile(r"^\S.*:\d+:\d+: error: .*$(?!\n  help: )", re.MULTILINE)
    recorded = "".join(cases.read_text() for cases in sorted(RULES.glob("*/cases")))
    assert error_without_help.search("a.yaml:1:1: error: bare\n$ lint b.yaml\n")
    assert error_without_help.findall(recorded) == []


def test_every_rule_has_a_case_that_fires_and_one_that_is_silent():
    lacking = []
    for rule in report("rules")["rules"]:
        cases = RULES / rule["id"] / "cases"
        runs = ("\n" + cases.read_text()).split("\n$ ")[1:] if cases.exists() else []
        runs = [run for run in runs if FAILED not in run]
        fired = {bool(re.search(r"^\S.*:\d+:\d+: ", run, re.MULTILINE)) for run in runs}
        if fired != {True, False}:
            lacking.append(rule["id"])
    # That one fires only with a registry: test_registry.py serves one.
    assert lacking == ["image-not-found"]
