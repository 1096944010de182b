"""Faults that only other values show, and what must not be taken for one."""

from pathlib import Path

import pytest
from samples import chart_yaml, config_map, crd
from support import TESTDATA, findings, report, run, write

BRANCHES = TESTDATA / "branches"
CONFIG_MAP = config_map("app")


def paths(values, prefix=""):
    """The settings of a witness: booleans with their value, anything else by its path."""
    found = set()
    for key, value in values.items():
        if isinstance(value, bool):
            found.add(f"{prefix}{key}={str(value).lower()}")
        elif isinstance(value, dict) and any(isinstance(v, bool) for v in value.values()):
            found |= paths(value, f"{prefix}{key}.")
        else:
            found.add(prefix + key)
    return found


def chart(folder, template, values="", **more):
    files = {"Chart.yaml": chart_yaml(), "values.yaml": values, "templates/a.yaml": template}
    return write(folder, {**files, **more})


@pytest.fixture(scope="module")
def faulty():
    return report("lint", "faulty", cwd=BRANCHES)


@pytest.mark.parametrize(
    ("file", "rule", "line", "settings", "flags"),
    [
        ("two-arms", "yaml-syntax", 14, {"metrics.enabled=true", "tracing.enabled=true"}, ""),
        ("mount", "dangling-mount", 13, {"proxy.enabled=true", "config.enabled=false"}, ""),
        ("second-line", "yaml-syntax", 7, {"podAnnotations"}, ""),
        ("text", "yaml-syntax", 7, {"script"}, ""),
        ("wrong-list", "misplaced-key", 13, {"extraEnv"}, ""),
        ("undeclared", "misplaced-key", 16, {"dnsConfig"}, ""),
        ("separator", "duplicate-key", 2, {"accounts"}, ""),
        ("printed-twice", "duplicate-key", 8, {"commonLabels"}, ""),
        ("helper", "yaml-syntax", 9, {"mode"}, ""),
        ("same-name", "duplicate-object", 5, {"auditor.create=true"}, ""),
        ("service", "misplaced-key", 9, {"cache.enabled=true", "global.headless=true"}, ""),
        ("kube-version", "yaml-syntax", 6, set(), "--kube-version v1.29.0"),
        ("capability", "yaml-syntax", 6, set(), "--is-upgrade --api-versions mesh.example/v1"),
        (
            "guarded",
            "yaml-syntax",
            8,
            {"backup.enabled=true", "backup.bucket", "backup.encrypt=true"},
            "",
        ),
    ],
)
def test_each_fault_has_one_finding_and_the_least_witness(faulty, file, rule, line, settings, flags):
    [found] = [f for f in faulty["findings"] if Path(f["file"]).stem == file]
    assert (found["rule"], found["line"]) == (rule, line)
    assert paths(found["witness"]["values"]) == settings
    assert found["witness"]["flags"] == flags.split()


def test_every_arm_is_taken(faulty):
    assert faulty["coverage"] == {"arms": 34, "taken": 34}


def test_the_given_values_show_none_of_them():
    assert report("lint", "faulty", "--no-explore", cwd=BRANCHES)["status"] == 0


def test_threads_change_nothing():
    outputs = {run("lint", ".", "-j", jobs, cwd=BRANCHES).stdout for jobs in (1, 2, 7)}
    assert len(outputs) == 1


def test_a_commented_example_gives_the_shape(faulty):
    [found] = [f for f in faulty["findings"] if "separator" in f["file"]]
    assert found["witness"]["values"]["accounts"][0] == {"name": "builder", "team": "tools"}


def test_a_dangling_mount_points_at_the_volume_that_is_off(faulty):
    [found] = [f for f in faulty["findings"] if f["rule"] == "dangling-mount"]
    assert 18 in [place["line"] for place in found["related"]]


def test_our_own_guesses_are_not_blamed_on_a_sound_chart():
    result = report("lint", "sound", cwd=BRANCHES)
    assert [f for f in result["findings"] if f["severity"] != "note"] == []
    assert result["coverage"]["taken"] == result["coverage"]["arms"]


def test_values_that_the_chart_refuses_are_no_witness(tmp_path):
    template = CONFIG_MAP + "{{- if .Values.old }}\n   labels: {}\n{{- end }}\n"
    notes = {"templates/NOTES.txt": '{{ if .Values.old }}{{ fail "old is gone" }}{{ end }}'}
    assert findings("lint", chart(tmp_path / "fails", template, "old: false", **notes)) == []
    schema = {"values.schema.json": '{"properties": {"old": {"const": false}}}'}
    assert findings("lint", chart(tmp_path / "schema", template, "old: false", **schema)) == []


def test_a_fault_behind_another_one_is_a_warning(tmp_path):
    folder = chart(
        tmp_path,
        CONFIG_MAP + "{{- if .Values.more }}\nlabels: {a: b}\n{{- end }}\n",
        "more: false",
        **{"templates/b.yaml": CONFIG_MAP + "   broken: always\n"},
    )
    [found] = findings("lint", folder, rule="misplaced-key")
    assert found["severity"] == "warning"


def test_a_map_that_the_chart_expects_to_be_null_at_times(tmp_path):
    template = CONFIG_MAP + (
        "data:\n"
        "  a: {{ and .Values.gates .Values.gates.a | default false | quote }}\n"
        "  b: {{ .Values.gates.b | default false | quote }}\n"
    )
    [found] = findings("lint", chart(tmp_path, template, "gates: {}"))
    assert (found["severity"], found["line"]) == ("warning", 7)
    assert found["witness"]["values"] == {"gates": None}


def test_a_map_that_is_printed_without_to_yaml(tmp_path):
    template = CONFIG_MAP + "{{- with .Values.labels }}\n  labels: {{ . | nindent 4 }}\n{{- end }}\n"
    [found] = findings("lint", chart(tmp_path, template, "labels: {}"))
    assert (found["rule"], found["severity"]) == ("template-error", "warning")


def test_a_constant_that_is_looked_for_in_a_list(tmp_path):
    template = CONFIG_MAP + '{{- if has "mesh" .Values.sources }}\n   labels: {}\n{{- end }}\n'
    [found] = findings("lint", chart(tmp_path, template, "sources: [dns]"))
    assert found["witness"]["values"] == {"sources": ["dns", "mesh"]}


def test_a_value_that_is_printed_as_a_key(tmp_path):
    template = """\
apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  containers: [{name: a, image: a}]
  volumes:
    {{- range .Values.extraVolumes }}
    - name: {{ .name }}
      {{ .type }}:
        {{ if eq .type "secret" }}secretName{{ else }}name{{ end }}: {{ .name }}
    {{- end }}
"""
    assert findings("lint", chart(tmp_path, template, "extraVolumes: []")) == []


def test_a_range_over_a_map_with_one_entry_gets_a_second(tmp_path):
    template = (
        "{{- range $name, $own := .Values.maps }}{{ if $own.enabled }}\n"
        + CONFIG_MAP.replace("app", "{{ $name }}")
        + "{{- end }}{{ end }}\n"
    )
    [found] = findings("lint", chart(tmp_path, template, "maps: {main: {enabled: false}}"))
    assert found["rule"] == "duplicate-key"


def test_a_second_item_that_repeats_the_first_is_our_doing(tmp_path):
    template = CONFIG_MAP + "data:\n{{- range .Values.hosts }}\n  {{ .host }}: a\n{{- end }}\n"
    assert findings("lint", chart(tmp_path, template, "hosts: [{host: a}]")) == []


@pytest.mark.parametrize(
    ("template", "values", "rule"),
    [
        (CONFIG_MAP + "data:\n  ca.crt: |\n    {{ .Values.ca }}\n", 'ca: ""', "yaml-syntax"),
        (
            CONFIG_MAP + "{{ if .Values.x.enabled }}{{ if .Values.x.tls.secret }}{{ end }}{{ end }}",
            "x:\n  enabled: false\n  # tls:\n  #   secret: a\n",
            "template-error",
        ),
        (
            "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n"
            "  containers: [{name: a, image: a}]\n"
            "{{- with .Values.priority }}\n  priority: {{ . | quote }}\n{{- end }}\n",
            "priority:",
            "wrong-type",
        ),
    ],
)
def test_a_value_that_is_left_open_cannot_work(tmp_path, template, values, rule):
    assert [f["rule"] for f in findings("lint", chart(tmp_path, template, values))] == [rule]


def test_a_secret_in_a_repeated_list_is_masked(tmp_path):
    template = CONFIG_MAP + (
        "{{- range .Values.users }}{{ if .admin }}\n   labels: {}\n{{- end }}{{ end }}\n"
    )
    folder = chart(tmp_path, template, "users: [{name: a, password: hunter2, admin: false}]")
    for output in ("text", "json"):
        done = run("lint", folder, "--format", output)
        assert done.returncode == 1
        assert "hunter2" not in done.stdout


def test_a_custom_kind_needs_its_crd_in_the_replay(tmp_path):
    definition = crd("Widget", "example.com", {"type": "object", "properties": {"size": {"type": "integer"}}})
    template = (
        "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec:\n  size: 1\n"
        "{{- if .Values.enabled }}\n  colour: red\n{{- end }}\n"
    )
    [found] = findings("lint", chart(tmp_path, template, "enabled: false", **{"crds/w.yaml": definition}))
    assert found["witness"]["flags"] == ["--include-crds"]


def test_coverage_says_why_an_arm_was_not_taken(tmp_path):
    template = CONFIG_MAP + (
        "{{- if .Values.list }}{{ range .Values.list }}{{ end }}{{ end }}\n"
        '{{- if lookup "v1" "Secret" "a" "b" }}{{ if .Values.x }}{{ end }}{{ end }}\n'
    )
    unused = {"templates/_h.tpl": '{{ define "unused" }}{{ if .x }}{{ end }}{{ end }}'}
    coverage = report("lint", chart(tmp_path, template, "list: []", **unused), "--coverage")["coverage"]
    assert (coverage["arms"], coverage["taken"]) == (8, 4)
    assert [arm["why"] for arm in coverage["missed"]] == [
        "a condition around it rules it out",
        "its condition depends on no value or flag",
        *["it lies behind an arm that was not taken, or behind a failure"] * 2,
    ]


def test_a_branch_that_runs_into_a_limit_is_said(tmp_path):
    template = CONFIG_MAP + "{{- if .Values.spin }}{{ range 100000000 }}{{ end }}{{ end }}\n"
    result = report("lint", chart(tmp_path, template, "spin: false"))
    assert result["findings"] == []
    assert any("budget" in entry["why"] for entry in result["unchecked"])


def test_a_recursive_helper_does_not_make_endless_values(tmp_path):
    helper = (
        '{{ define "walk" }}{{ range $k, $v := . }}{{ if kindIs "map" $v }}'
        '{{ include "walk" $v }}{{ include "walk" $v.more }}{{ end }}{{ end }}{{ end }}'
    )
    template = CONFIG_MAP + '{{ include "walk" .Values.tree }}\n'
    assert report("lint", chart(tmp_path, template, **{"templates/_h.tpl": helper}))["status"] == 0
