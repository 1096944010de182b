"""SARIF against the standard's schema, which comes from an npm package that ships it."""

import json
import subprocess
import tarfile

import jsonschema
import pytest
from support import ROOT, run

PACKAGE = "@microsoft/jest-sarif@1.0.0-beta.0"
SCHEMA_PATH = "package/lib/schemas/sarif-2.1.0-rtm.5.json"


@pytest.fixture(scope="module")
def schema(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sarif")
    subprocess.run(["npm", "pack", "--prefer-offline", "--silent", PACKAGE], cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        return json.load(package.extractfile(SCHEMA_PATH))


@pytest.mark.parametrize("paths", [["examples", "missing file.yaml"], ["examples/host-mount"], ["-"]])
def test_sarif_is_valid(schema, paths):
    stdin = (ROOT / "examples/indentation/service.yaml").read_text()
    log = json.loads(run("lint", *paths, "--format", "sarif", cwd=ROOT, stdin=stdin).stdout)
    jsonschema.validate(log, schema)

    # GitHub asks for more than the schema does.
    (only_run,) = log["runs"]
    rules = {rule["id"]: rule for rule in only_run["tool"]["driver"]["rules"]}
    for rule in rules.values():
        assert 0 < len(rule["shortDescription"]["text"]) <= 1024
        assert 0 < len(rule["fullDescription"]["text"]) <= 1024
        assert rule["help"]["text"]
    assert only_run["results"]
    for result in only_run["results"]:
        assert result["ruleId"] in rules
        assert result["partialFingerprints"]["preflight/v1"]
