"""Helm shows each fault when it is given the witness."""

import json
import subprocess

from support import HELM3, TESTDATA, environment, findings

CHART = TESTDATA / "branches" / "faulty"


def test_every_witness_replays(tmp_path):
    found = findings("lint", CHART, "--disable", "dead-value")  # which needs no witness
    assert found
    for finding in found:
        values = tmp_path / "witness.json"
        values.write_text(json.dumps(finding["witness"]["values"]))
        helm = subprocess.run(
            [HELM3, "template", CHART, "-f", values, *finding["witness"]["flags"]],
            env=environment(),
            capture_output=True,
            text=True,
        )
        if finding["rule"] == "yaml-syntax":
            assert "YAML parse error" in helm.stderr, finding
        else:
            assert helm.returncode == 0, helm.stderr
            assert findings("lint", "-", stdin=helm.stdout, rule=finding["rule"]), finding
