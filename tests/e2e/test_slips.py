"""One slip of a chart author's pen at a time: it is found, once, at the line to edit."""

import pytest
from support import findings, write

HELPERS = """\
{{- define "labels" -}}
app.kubernetes.io/name: app
app.kubernetes.io/part-of: shop
{{- end }}
"""
HEAD = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\n"
CUSTOM = "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: app\n"


def lint(folder, template, values="", helpers=HELPERS, *flags):
    files = {
        "Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n",
        "values.yaml": values,
        "templates/_helpers.tpl": helpers,
        "templates/t.yaml": template,
    }
    found = findings("lint", ".", "--disable", "missing-crd", *flags, cwd=write(folder, files))
    return [f for f in found if f["severity"] != "note"]


def places(found):
    return [(f["rule"], f["file"].split("/")[-1], f["line"]) for f in found]


@pytest.mark.parametrize(
    ("call", "rule"),
    [
        ('    {{- include "labels" . | nindent 2 }}', "misplaced-key"),
        ('    {{- include "labels" . | indent 4 }}', "yaml-syntax"),
        ('    {{ include "labels" . | indent 4 }}', "yaml-syntax"),
    ],
)
def test_a_helper_is_not_blamed_for_where_its_caller_puts_it(tmp_path, call, rule):
    found = lint(tmp_path, f"{HEAD}  labels:\n{call}\n")
    assert places(found) == [(rule, "t.yaml", 6)]
    assert "trim marker" not in found[0]["help"]


def test_a_helper_is_blamed_for_its_own_layout(tmp_path):
    helpers = '{{- define "labels" -}}\nlabels:\napp.kubernetes.io/name: app\n{{- end }}\n'
    found = lint(tmp_path, HEAD + '  {{- include "labels" . | nindent 2 }}\n', "", helpers)
    assert places(found) == [("misplaced-key", "_helpers.tpl", 3)]


@pytest.mark.parametrize("stray", ["annotations:\n  a: b", "example.com/team: a"])
def test_a_key_that_slips_out_of_a_custom_resource_s_metadata(tmp_path, stray):
    found = lint(tmp_path, f"{CUSTOM}  labels:\n    app: a\n{stray}\nspec: {{}}\n")
    assert places(found) == [("misplaced-key", "t.yaml", 7)]
    assert found[0]["severity"] == "warning"


def test_a_custom_resource_may_keep_its_settings_at_the_top(tmp_path):
    assert not lint(tmp_path, f"{CUSTOM}  labels:\n    app: a\nplugin: cors\nconfig: {{}}\n")


def test_a_misspelt_value_whose_right_name_is_used_elsewhere(tmp_path):
    template = HEAD + "data:\n  a: {{ .Values.port | quote }}\n  b: {{ .Values.prt | quote }}\n"
    assert places(lint(tmp_path, template, "port: 80\n")) == [("undefined-value", "t.yaml", 7)]


def test_an_optional_value_may_resemble_another(tmp_path):
    template = HEAD + "data:\n  a: {{ .Values.host | default .Values.hosts | quote }}\n"
    assert not lint(tmp_path, template, "hosts: a\n")


def test_a_nil_pointer_is_not_reported_again_as_an_undefined_value(tmp_path):
    template = HEAD + "{{- if .Values.on }}\ndata: {{ toJson .Values.x.data }}\n{{- end }}\n"
    assert len(lint(tmp_path, template, '"on": false\ndata: {}\n')) == 1
