"""One slip of a chart author's pen at a time: it is found, once, at the line to edit."""

import pytest
from samples import chart_yaml, config_map
from support import findings, run, write

HELPERS = """\
{{- define "labels" -}}
app.kubernetes.io/name: app
app.kubernetes.io/part-of: shop
{{- end }}
"""
HEAD = config_map("app")
CUSTOM = "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: app\n"


def lint(folder, template, values="", helpers=HELPERS, *flags):
    files = {
        "Chart.yaml": chart_yaml(),
        "values.yaml": values,
        "templates/_helpers.tpl": helpers,
        "templates/t.yaml": template,
    }
    found = findings("lint", ".", "--disable", "missing-crd,dead-value", *flags, cwd=write(folder, files))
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


POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: app\nspec:\n"
CONTAINER = "  containers:\n  - name: app\n    image: app\n"


def fixed(folder):
    run("lint", ".", "--fix", cwd=folder)
    return (folder / "templates/t.yaml").read_text()


def test_an_indent_inside_a_helper_is_not_blamed_on_the_one_around_it(tmp_path):
    helpers = (
        '{{- define "pod" -}}\ntolerations:\n  - operator: Exists\n'
        "  {{- toYaml .Values.more | nindent 4 }}\n{{- end }}\n"
    )
    template = POD + CONTAINER + '  {{- include "pod" . | nindent 2 }}\n'
    found = lint(tmp_path, template, "more: [{key: a, operator: Exists}]\n", helpers)
    assert places(found) == [("yaml-syntax", "_helpers.tpl", 4)]
    assert found[0]["help"] == "indent by 2 instead of 4"


@pytest.mark.parametrize("value", ["{{- .Release.Name }}", '{{- include "name" . }}'])
def test_a_trim_marker_after_a_colon(tmp_path, value):
    template = HEAD.replace("app", value) + "  namespace: a\n"
    found = lint(tmp_path, template, "", '{{ define "name" }}app{{ end }}')
    assert "removes the space" in found[0]["message"]
    assert places(found) == [("yaml-syntax", "t.yaml", 4)]
    assert fixed(tmp_path) == template.replace("{{-", "{{")


def test_a_shallow_block_is_blamed_and_not_the_line_that_fails_after_it(tmp_path):
    template = POD + "  nodeSelector:\n{{- toYaml .Values.on | nindent 0 }}\n" + CONTAINER
    found = lint(tmp_path, template, '"on": {a.io/x: b, a.io/y: c}\n')
    assert places(found) == [("yaml-syntax", "t.yaml", 7)]
    assert fixed(tmp_path) == template.replace("nindent 0", "nindent 4")


def test_a_dump_with_no_indent_is_blamed_and_not_the_line_after_it(tmp_path):
    template = POD + CONTAINER + "    resources:\n      {{ toYaml .Values.r }}\n    tty: true\n"
    found = lint(tmp_path, template, "r: {limits: {cpu: 1}, requests: {cpu: 1}}\n")
    assert places(found) == [("yaml-syntax", "t.yaml", 10)]


def test_a_fix_moves_only_the_branch_that_slipped(tmp_path):
    sound = (
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n{{- if .Values.note }}\n"
        "  annotations:\n    a: b\n{{- end }}\n  name: app\n"
    )
    lint(tmp_path, sound.replace("  annotations:\n  ", "annotations:\n"), "note: false\n")
    assert fixed(tmp_path) == sound


def test_a_shallow_item_goes_back_to_its_own_list(tmp_path):
    env = "    env:\n    - name: A\n      value: a\n- name: B\n  value: b\n    tty: true\n"
    found = lint(tmp_path, POD + CONTAINER + env)
    assert "4 spaces too little" in found[0]["message"]


def test_a_lost_separator_shows_its_loop(tmp_path):
    template = "{{- range .Values.names }}\n" + HEAD.replace("app", "{{ . }}") + "{{- end }}\n"
    (found,) = lint(tmp_path, template, "names: [a, b]\n")
    assert {1, 6} <= {place["line"] for place in found["related"]}


def test_one_finding_for_a_block_that_parses_under_some_values(tmp_path):
    template = (
        HEAD + "  labels:\n{{- if .Values.on }}\n"
        '{{- include "labels" . | nindent 2 }}\n{{- end }}\n'
        "{{- with .Values.labels }}\n{{- toYaml . | nindent 4 }}\n{{- end }}\n"
    )
    assert [f["line"] for f in lint(tmp_path, template, '"on": false\nlabels: {}\n')] == [7]


BROKEN = '{{- define "spec" -}}\na:\n  - one\n b: two\n{{- end }}\n'


@pytest.mark.parametrize(
    ("template", "rule"),
    [
        (POD + '  {{- include "spec" . | fromYaml | toYaml | nindent 2 }}\n', "unknown-field"),
        (
            HEAD + 'data:\n  a: |\n    {{- include "spec" . | fromYaml | toYaml | nindent 4 }}\n',
            "unformatted-value",
        ),
    ],
)
def test_text_that_from_yaml_cannot_read_is_blamed_where_it_is_written(tmp_path, template, rule):
    found = lint(tmp_path, template, "", BROKEN)
    assert places(found) == [(rule, "_helpers.tpl", 4)]
    assert "`fromYaml` cannot read" in found[0]["message"]


def test_a_list_of_maps_printed_without_to_yaml(tmp_path):
    found = lint(tmp_path, POD + "  tolerations: {{ .Values.t }}\n", "t: [{key: a}]\n")
    assert "Go's notation" in found[0]["message"]


def test_a_value_read_one_level_too_high(tmp_path):
    template = HEAD + "data:\n  a: {{ .Values.a.port | quote }}\n  b: {{ .Values.port | quote }}\n"
    assert places(lint(tmp_path, template, "a: {port: 80}\n")) == [("undefined-value", "t.yaml", 7)]


def test_a_lost_separator_is_one_finding(tmp_path):
    account = "apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: app\n"
    assert places(lint(tmp_path, HEAD + "data: {}\n" + account)) == [("duplicate-key", "t.yaml", 6)]


@pytest.mark.parametrize(
    ("action", "advice"),
    [
        ("{{ if .Values.a == 1 }}{{ end }}", "`eq A B`"),
        ("{{ if .Values.a != 1 }}{{ end }}", "`ne A B`"),
        ("{{ if .Values.a && .Values.b }}{{ end }}", "`and A B`"),
        ("{{ default 'ab' .Values.a }}", "double quotes"),
        ("{{-if .Values.a }}{{ end }}", "needs a space"),
        ("{{ $labels.instance }}", "Prometheus"),
        ("{{ $value }}", "Prometheus"),
        ("{{ $values }}", "lasts from its `:=`"),
        ("{{ tpl `{{ .Values.my-key }}` . }}", "`index`"),
        ("{{ eq (int64 1) 1.5 }}", "through `int`"),
        ("{{ .values.a }}", "`.Values`"),
        ('{{ template "name" }}', "pass it `.`"),
    ],
)
def test_a_newcomer_s_mistake_gets_advice(tmp_path, action, advice):
    helpers = '{{ define "name" }}{{ trunc 63 .Chart.Name }}{{ end }}'
    assert advice in lint(tmp_path, f"# {action}\n", "", helpers)[0]["help"]


def test_the_patch_names_a_file_with_a_space_as_patch_needs_it(tmp_path):
    write(tmp_path, {"my pod.yaml": POD + CONTAINER + "     tty: true\n"})
    assert "+++ b/my pod.yaml\t\n" in run("lint", "my pod.yaml", "--diff", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("item", "count"), [("{{ .host }}: a", 1), ("{{ .host }}: {{ toJson . | quote }}", 0)]
)
def test_a_misspelt_key_in_an_item_that_is_picked_apart(tmp_path, item, count):
    template = HEAD + "data:\n{{- range .Values.hosts }}\n  " + item + "\n{{- end }}\n"
    found = lint(tmp_path, template, "", "", "--set", "hosts[0].host=a,hosts[0].hots=b,hosts[1].host=c")
    assert [f["help"] for f in found] == ["did you mean `hosts[0].host`?"] * count


def test_defaults_that_a_template_merges_into_the_values_are_not_misplaced(tmp_path):
    merge = '{{- $_ := set $ "Values" (mustMergeOverwrite .Values.defaults .Values) }}'
    write(tmp_path, {"templates/zzz.yaml": merge})
    template = HEAD + "data:\n  a: {{ .Values.port | quote }}\n"
    assert not lint(tmp_path, template, "defaults: {port: 80}\n")


def test_a_key_glued_to_its_parent_is_blamed_and_not_a_later_line(tmp_path):
    template = POD + "  {{- if .Values.on -}}\n  hostPID: true\n  {{- end }}\n" + CONTAINER
    assert places(lint(tmp_path, template, '"on": true\n')) == [("yaml-syntax", "t.yaml", 7)]
    assert fixed(tmp_path) == template.replace(" -}}", " }}")


def test_a_dump_with_no_indent_that_works_only_with_one_key(tmp_path):
    template = HEAD + "data:\n  {{ toYaml .Values.data }}\n"
    found = lint(tmp_path, template, "data: {a: b}\n", "", "--no-explore")
    assert places(found) == [("uneven-indent", "t.yaml", 6)]


def test_a_shallow_block_in_a_resource_with_no_schema(tmp_path):
    spec = "spec:\n  agent:\n    limits: {{ toYaml .Values.m | nindent 2 }}\n    debug: true\n"
    assert places(lint(tmp_path, CUSTOM + spec, "m: {a: 1}\n")) == [("yaml-syntax", "t.yaml", 7)]


def test_a_field_left_empty_by_a_misspelt_value_is_one_finding(tmp_path):
    template = POD + CONTAINER + "    ports:\n    - containerPort: {{ .Values.httpPrt }}\n"
    (found,) = lint(tmp_path, template, "httpPort: 80\n")
    assert "`httpPort`" in found["related"][-1]["message"]


@pytest.mark.parametrize(
    ("printed", "count"),
    [("{{ .Values.size }}", 1), ("{{ int64 .Values.size }}", 0), ("{{ .Values.text }}", 0)],
)
def test_a_large_number_inside_a_string(tmp_path, printed, count):
    template = POD + CONTAINER + f'    args: ["--size={printed}"]\n'
    found = lint(tmp_path, template, 'size: 10000000\ntext: "1e+06"\n')
    assert places(found) == [("unformatted-value", "t.yaml", 9)] * count


def test_a_key_glued_to_an_empty_map(tmp_path):
    template = POD + "  securityContext:\n  {{- toYaml .Values.s | nindent 4 -}}\n\n" + CONTAINER
    assert places(lint(tmp_path, template, "s: {}\n")) == [("yaml-syntax", "t.yaml", 9)]


def test_a_dump_with_no_indent_inside_an_indented_helper(tmp_path):
    helpers = (
        '{{- define "pod" -}}\ncontainers:\n  - name: app\n    image: app\n    env:\n'
        "      {{ toYaml .Values.env }}\n{{- end }}\n"
    )
    template = POD + '  {{- include "pod" . | nindent 2 }}\n'
    found = lint(tmp_path, template, "env: [{name: A, value: a}, {name: B, value: b}]\n", helpers)
    assert places(found) == [("yaml-syntax", "_helpers.tpl", 6)]


def test_a_finding_shows_the_line_that_its_fix_edits(tmp_path):
    template = HEAD + "{{- if .Values.on -}}\n\n\n\n\ndata: {}\n{{- end }}\n"
    (found,) = lint(tmp_path, template, '"on": true\n')
    assert 5 in [place["line"] for place in found["related"]]


@pytest.mark.parametrize(
    ("key", "line", "message"),
    [("resources: {}", 11, "no list is open"), ("value: one", 10, "2 spaces too little")],
)
def test_a_key_among_items_is_moved_into_one_only_if_it_belongs_there(tmp_path, key, line, message):
    pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: app}\nspec:\n  containers:\n  - name: app\n    image: app:1\n"
    [found] = lint(tmp_path, f"{pod}    env:\n    - name: A\n    {key}\n    - name: B\n      value: two\n")
    assert found["line"] == line
    assert message in found["message"]


def test_a_file_that_is_given_the_wrong_dot_is_named(tmp_path):
    write(tmp_path, {"templates/_script.tpl": "{{ .Values.script.path }}"})
    call = '{{ include (print $.Template.BasePath "/_script.tpl") . | sha256sum }}'
    template = HEAD + "{{- with .Values.script }}\ndata: {sum: " + call + "}\n{{- end }}\n"
    [found] = lint(tmp_path, template, "script: {path: a}")
    assert found["message"].startswith("`_script.tpl` reads `.Values`")


@pytest.mark.parametrize(
    ("key", "advice"), [("imagePullSecrets", "keep its column"), ("env", "to the right")]
)
def test_a_key_among_another_maps_keys_is_moved_there_only_if_it_belongs(tmp_path, key, advice):
    pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: app}\nspec:\n  containers:\n  - name: app\n"
    [found] = lint(tmp_path, f"{pod}  {key}:\n    - name: a\n    image: app:1\n    args: [a]\n")
    assert found["line"] == 7
    assert advice in found["help"]


@pytest.mark.parametrize(("call", "count"), [('{{ include "size" . }}', 1), ("big", 0)])
def test_a_helper_that_nothing_calls_reads_no_value(tmp_path, call, count):
    helper = '{{ define "size" }}{{ .Values.size }}{{ end }}'
    found = lint(tmp_path, HEAD + f'data: {{size: "{call}"}}\n', "cache: {size: big}", helper)
    assert [f["rule"] for f in found] == ["undefined-value"] * count
