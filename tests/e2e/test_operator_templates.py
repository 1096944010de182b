"""Go-templated manifests with no chart and no values."""

import pytest
from samples import config_map
from support import TESTDATA, findings, report, run, write

AGENT = TESTDATA / "branches" / "operator" / "agent.yaml"
HEAD = config_map("{{ .Name }}")


def test_the_finding_names_the_fields_that_must_be_set():
    [found] = findings("lint", AGENT.parent)
    assert (found["rule"], found["severity"], found["line"]) == ("yaml-syntax", "error", 31)
    text = run("lint", AGENT).stdout
    assert "it shows when `.Exporter.Enabled` is true and `.Extra.Mounts` is set" in text


def test_it_is_clean_once_fixed(tmp_path):
    write(tmp_path, {"agent.yaml": AGENT.read_text()})
    run("lint", tmp_path, "--fix")
    result = report("lint", tmp_path)
    assert result["findings"] == []
    assert result["coverage"] == {"arms": 8, "taken": 8}


def test_a_fault_on_every_branch_needs_no_witness(tmp_path):
    [found] = findings("lint", write(tmp_path, {"a.yaml": HEAD + "labels: {a: b}\n"}))
    assert found["rule"] == "misplaced-key"
    assert "witness" not in found


def test_a_method_with_arguments_is_a_field(tmp_path):
    text = HEAD + '{{- if .Spec.Has "labels" }}\n   labels: {}\n{{- end }}\n'
    [found] = findings("lint", write(tmp_path, {"a.yaml": text}))
    assert found["witness"]["values"] == {"Spec": {"Has": True}}


def test_a_template_that_does_not_parse(tmp_path):
    [found] = findings("lint", write(tmp_path, {"a.yaml": HEAD + "{{ if .On }}\n"}))
    assert found["rule"] == "template-error"


def test_an_unknown_function_is_unchecked_until_it_is_mapped(tmp_path):
    text = HEAD + "  {{- if .Labels }}\n  labels:\n    {{ dump .Labels | indent 4 }}\n  {{- end }}\n"
    write(tmp_path, {"a.yaml": text})
    result = report("lint", tmp_path)
    assert result["findings"] == []
    assert any("--operator-function dump=" in entry["why"] for entry in result["unchecked"])
    [found] = findings("lint", tmp_path, "--operator-function", "dump=toYaml")
    assert found["rule"] == "yaml-syntax"


@pytest.mark.parametrize(
    "text",
    [
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ name | lower }}\n",
        "{% if on %}\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ a.b }}\n{% endif %}\n",
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${{ inputs.name }}\n",
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  t: |\n    {{ .Alerts }}\n",
        'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  t: "{{ .Alerts }}"\n',
    ],
)
def test_other_languages_and_templates_carried_as_data_are_not_taken_for_one(tmp_path, text):
    plain = config_map("plain")
    done = run("lint", write(tmp_path, {"a.yaml": text, "b.yaml": plain}))
    assert done.returncode == 0
    assert "operator template" not in done.stdout
