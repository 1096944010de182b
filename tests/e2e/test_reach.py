"""Arms that the search must get to, however the chart computes its conditions."""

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
