"""Arms that the search must get to, however the chart computes its conditions."""

from pathlib import Path

import pytest
from samples import chart_yaml, config_map
from support import report, write

HEAD = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\ndata:\n  a: b\n"
BROKEN = "  c: d\n   e: f\n"

THROUGH_YAML = """
{{- define "enabled" }}
{{- $found := dict }}
{{- range $name, $part := .Values.parts }}{{ $_ := set $found $name $part }}{{ end }}
{{- toYaml $found }}
{{- end }}
"""
WALK = """
{{- define "walk" }}
{{- if kindIs "map" . }}{{ range . }}{{ include "walk" . }}{{ end }}{{ else }}{{ . }}{{ end }}
{{- end }}
"""


def lint(folder, templates, values):
    files = {f"templates/{name}": text for name, text in templates.items()}
    return report("lint", write(folder, {"Chart.yaml": chart_yaml(), "values.yaml": values, **files}))


def rules(result):
    return [finding["rule"] for finding in result["findings"]]


@pytest.mark.parametrize(
    ("opening", "ends", "values"),
    [
        pytest.param(
            '{{- $part := get (include "enabled" . | fromYaml) "web" }}{{ if $part.debug }}',
            1,
            "parts: {web: {debug: false}}",
            id="through-yaml",
        ),
        pytest.param('{{- if eq (dig "log" "level" "info" .Values.web) "trace" }}', 1, "web: {}", id="dig"),
        pytest.param('{{- if has "tls" (keys .Values.web) }}', 1, "web: {a: b}", id="keys"),
        pytest.param(
            '{{- range .Values.jobs }}{{ if eq .type "aa" }}{{ else if eq .type "bb" }}'
            '{{ else if eq .type "cc" }}{{ else if eq .type "dd" }}',
            2,
            "jobs: [{type: aa}]",
            id="chain",
        ),
        pytest.param(
            '{{- range $name, $job := .Values.jobs }}{{ if hasKey $job "ttl" }}{{ end }}{{ if $job.paused }}',
            2,
            "jobs: {}",
            id="optional-fields",
        ),
        pytest.param(
            "{{- if .Values.paths }}{{ range .Values.paths }}", 2, "paths: false", id="false-for-a-list"
        ),
        pytest.param(
            "{{- if has .Values.claim .Values.job.mounts }}",
            1,
            "{claim: data, job: {}}",
            id="value-in-a-list",
        ),
        pytest.param("{{- if eq (len (keys .Values.stores)) 1 }}", 1, "stores: {}", id="one-entry"),
        pytest.param(
            "{{- range .Values.listeners }}{{ $proxy := index $.Values.proxies . }}{{ if $proxy.split }}",
            2,
            "listeners: []",
            id="entry-named-by-another-value",
        ),
        pytest.param(
            "{{- if .Values.create }}{{ $errors := list }}"
            '{{ if not (hasKey .Values.labels "team") }}{{ $errors = append $errors "no team" }}{{ end }}'
            '{{ if $errors }}{{ fail (join "," $errors) }}{{ end }}{{ if .Values.debug }}',
            2,
            "{create: false, debug: false, labels: {}}",
            id="refusal-from-a-list-of-errors",
        ),
        pytest.param(
            '{{- range .Values.pod.patch }}{{ if .path | hasSuffix "/-" }}',
            2,
            "pod: {patch: []}",
            id="json-patch",
        ),
    ],
)
def test_a_fault_behind_a_computed_condition_is_found(tmp_path, opening, ends, values):
    page = HEAD + opening + "\n" + BROKEN + "{{- end }}" * ends + "\n"
    result = lint(tmp_path, {"a.yaml": page, "_helpers.tpl": THROUGH_YAML}, values)
    assert rules(result) == ["yaml-syntax"]


def test_a_guard_that_ends_early_leaves_a_document(tmp_path):
    page = "{{- if .Values.create }}\n" + HEAD + "{{- end }}\nimmutable: true\n"
    (finding,) = lint(tmp_path, {"a.yaml": page}, "create: true")["findings"]
    assert (finding["rule"], finding["witness"]["values"]) == ("missing-field", {"create": False})


def test_a_helper_that_walks_a_tree_does_not_use_up_the_budget(tmp_path):
    page = HEAD + '  tags: {{ include "walk" .Values.tags | quote }}\n'
    result = lint(tmp_path, {"a.yaml": page, "_helpers.tpl": WALK}, "tags: {}")
    assert "budget" not in str(result)
    assert result["coverage"]["taken"] == result["coverage"]["arms"]


def test_a_page_turns_the_computing_helper_that_guards_it(tmp_path):
    helper = (
        '{{- define "any" }}{{ $any := false }}{{ range .Values.sources }}'
        '{{ if hasKey . "secret" }}{{ $any = true }}{{ end }}{{ end }}{{ $any }}{{ end }}'
    )
    large = config_map("large") + '# {{ include "any" . }}{{ if .Values.a }}{{ end }}' * 3 + "\n"
    small = '{{- if eq (include "any" .) "true" }}\n' + HEAD + BROKEN + "{{- end }}\n"
    templates = {"large.yaml": large, "small.yaml": small, "_helpers.tpl": helper}
    assert rules(lint(tmp_path, templates, "sources: {}")) == ["yaml-syntax"]


def test_a_helper_that_only_a_small_page_calls_is_searched(tmp_path):
    helper = '{{- define "name" }}{{ if .Values.long }}{{ .Values.no.such }}{{ end }}{{ end }}'
    large = config_map("large") + "{{ if .Values.a }}{{ end }}{{ if .Values.b }}{{ end }}\n"
    small = HEAD + '  name: {{ include "name" . | quote }}\n'
    templates = {"large.yaml": large, "small.yaml": small, "_helpers.tpl": helper}
    assert rules(lint(tmp_path, templates, "long: false")) == ["template-error"]


def test_a_blank_that_a_missing_dependency_may_fill_hides_nothing(tmp_path):
    page = (
        HEAD
        + "  user: {{ .Values.db.auth.user | quote }}\n{{- if .Values.debug }}\n"
        + BROKEN
        + "{{- end }}\n"
    )
    needs = "dependencies:\n- {name: db, version: 1.0.0, repository: 'https://charts.example'}\n"
    files = {"Chart.yaml": chart_yaml() + needs, "values.yaml": "debug: false", "templates/a.yaml": page}
    coverage = report("lint", write(tmp_path, files))["coverage"]
    assert coverage["taken"] == coverage["arms"] == 2


@pytest.mark.parametrize(("suffix", "found"), [("", ["duplicate-object"]), ("-{{ .name }}", [])])
def test_a_loop_that_repeats_a_name_that_can_be_overridden(tmp_path, suffix, found):
    name = "{{ if $.Values.fullname }}{{ $.Values.fullname }}{{ else }}{{ $.Release.Name }}{{ end }}"
    page = "{{- range .Values.targets }}\n---\n" + HEAD.replace("app", name + suffix)
    page += "  target: {{ .name | quote }}\n{{- end }}\n"
    assert rules(lint(tmp_path, {"a.yaml": page}, '{targets: [], fullname: ""}')) == found


def test_one_default_that_breaks_two_templates_names_both(tmp_path):
    page = "{{- if .Values.debug }}\n" + HEAD + "  port: {{ .Values.port }}\n{{- end }}\n"
    templates = {"a.yaml": page, "b.yaml": page.replace("app", "other")}
    (finding,) = lint(tmp_path, templates, "debug: false\nport: 4317\n")["findings"]
    assert {Path(place["file"]).name for place in finding["related"]} == {"a.yaml", "b.yaml"}
