"""What files mean when they are named together, and flags typed as for kubectl."""

import json

import pytest
from samples import chart_yaml
from support import findings, report, run, write

NAMESPACE = "apiVersion: v1\nkind: Namespace\nmetadata: {name: ops}\n"
SETTINGS = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings, namespace: ops}\n"
FACTS = "apiVersion: preflight/v1\nkind: ClusterFacts\nversion: v1.31.3\ncomplete: [Namespace]\n"
CHART = {
    "web/Chart.yaml": chart_yaml(),
    "web/values.yaml": "frozen: false\n",
    "web/templates/a.yaml": SETTINGS.replace(", namespace: ops", "") + "immutable: {{ .Values.frozen }}\n",
    "facts.yaml": FACTS,
}


def faults(*args, cwd):
    return [(f["file"], f["rule"]) for f in findings(*args, cwd=cwd)]


@pytest.mark.parametrize("paths", [["a/ns.yaml", "b/cm.yaml"], ["a/ns.yaml", "b"], ["a", "b"]])
def test_paths_of_one_check_provide_for_each_other(tmp_path, paths):
    write(tmp_path, {"a/ns.yaml": NAMESPACE, "b/cm.yaml": SETTINGS, "facts.yaml": FACTS})
    assert faults("check", paths[1], "--facts", "facts.yaml", cwd=tmp_path) == [
        ("b/cm.yaml", "missing-reference")
    ]
    assert faults("check", *paths, "--facts", "facts.yaml", cwd=tmp_path) == []


def test_named_files_stay_one_install_when_a_kustomization_uses_only_some(tmp_path):
    files = {"a/ns.yaml": NAMESPACE, "a/cm.yaml": SETTINGS, "a/kustomization.yaml": "resources: [ns.yaml]\n"}
    write(tmp_path, {**files, "facts.yaml": FACTS})
    assert faults("check", "a/ns.yaml", "a/cm.yaml", "--facts", "facts.yaml", cwd=tmp_path) == []
    write(tmp_path, {"a/kustomization.yaml": "resources: [ns.yaml, cm.yaml, lost.yaml]\n"})
    assert faults("check", "a/ns.yaml", "a/cm.yaml", "--facts", "facts.yaml", cwd=tmp_path) == [
        ("a/kustomization.yaml", "invalid-kustomization")
    ]


@pytest.mark.parametrize("paths", [["web/prod.yaml"], ["web", "web/prod.yaml"], ["web", "prod.yaml"]])
@pytest.mark.parametrize(
    ("text", "rule"), [("frozen: maybe\n", "wrong-type"), ("frozen: [\n", "yaml-syntax")]
)
def test_a_named_values_file_is_applied(tmp_path, paths, text, rule):
    write(tmp_path, {**CHART, paths[-1]: text})
    assert faults("lint", *paths, cwd=tmp_path) == [(paths[-1], rule)]


def test_lint_takes_values_files_one_by_one_and_check_all_at_once(tmp_path):
    write(tmp_path, {**CHART, "web/a.yaml": "frozen: maybe\n", "web/b.yaml": "frozen: true\n"})
    assert faults("lint", "web/a.yaml", "web/b.yaml", cwd=tmp_path) == [("web/a.yaml", "wrong-type")]
    assert report("lint", "web/a.yaml", "web/b.yaml", cwd=tmp_path)["summary"]["charts"] == 1
    assert faults("check", "web/a.yaml", "web/b.yaml", "--facts", "facts.yaml", cwd=tmp_path) == []


def test_other_data_of_a_chart_is_not_applied(tmp_path):
    write(tmp_path, {**CHART, "web/files/board.json": '{"panels": []}'})
    result = report("lint", "web/files/board.json", cwd=tmp_path)
    assert result["findings"] == []
    assert "web/files/board.json" in [entry["what"] for entry in result["unchecked"]]


@pytest.mark.parametrize("path", ["web/examples", "web/examples/a.yaml"])
def test_a_manifest_in_a_charts_folder_is_listed_and_checked_when_named(tmp_path, path):
    write(tmp_path, {**CHART, "web/examples/a.yaml": SETTINGS + "datta: {}\n"})
    assert "web/examples/a.yaml" in [entry["what"] for entry in report("lint", cwd=tmp_path)["unchecked"]]
    result = report("lint", path, cwd=tmp_path)
    assert [f["rule"] for f in result["findings"]] == ["unknown-field"]
    assert "web/examples/a.yaml" not in [entry["what"] for entry in result["unchecked"]]


def test_values_with_no_chart_are_refused(tmp_path):
    write(tmp_path, {"a.yaml": SETTINGS})
    done = run("lint", "-f", "a.yaml", cwd=tmp_path)
    assert done.returncode == 2
    assert "name it without -f" in done.stderr
    assert run("lint", "--changed-files", "-f", "a.yaml", "a.yaml", cwd=tmp_path).returncode == 0


def test_output_may_name_a_format(tmp_path):
    write(tmp_path, {"a.yaml": SETTINGS})
    assert json.loads(run("lint", "-o", "json", cwd=tmp_path).stdout)["findings"] == []
    assert run("lint", "-oyaml", cwd=tmp_path).returncode == 2
    assert [path.name for path in tmp_path.iterdir()] == ["a.yaml"]
    run("lint", "-o", "./json", cwd=tmp_path)
    assert (tmp_path / "json").exists()
