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
            '{{- if .Values.create }}{{ $owner := "" }}{{ with .Values.team }}{{ $owner = .name }}{{ end }}'
            '{{ if not $owner }}{{ fail "no owner" }}{{ end }}{{ if .Values.debug }}',
            2,
            "{create: false, debug: false, team: {}}",
            id="refusal-from-a-variable-left-unset",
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


def test_a_name_without_its_entry_is_no_finding(tmp_path):
    page = (
        HEAD
        + "{{- range .Values.listeners }}\n  {{ . }}: {{ (index $.Values.proxies .).host | quote }}{{ end }}\n"
    )
    page += "{{- range .Values.others }}{{ $all := dict `Proxy` (index $.Values.more .) }}\n"
    page += "  {{ . }}: {{ $all.Proxy.wait | default `1s` }}{{ $all.Proxy.host }}{{ end }}\n"
    assert rules(lint(tmp_path, {"a.yaml": page}, "{listeners: [], others: []}")) == []


TWO_PEERS = "peers: []\n# - name: a.example\n#   port: 80\n# - name: b.example\n"
ONE_PEER = "peers: []\n# - name: a.example\n#   port: 80\n"
ADDRESS = '  {{ .name }}: {{ printf "%s:%v" .name .port | quote }}\n'
TESTED = '{{- if .port }}\n  {{ .name }}-port: "yes"\n{{- end }}\n'


@pytest.mark.parametrize(
    ("body", "values", "is_found"),
    [
        pytest.param(ADDRESS, TWO_PEERS, True, id="an-example-lacks-it"),
        pytest.param(ADDRESS + TESTED, "peers: []", True, id="a-template-tests-it"),
        pytest.param(
            "  {{ .name }}: {{ toString .port | quote }}\n" + TESTED, ONE_PEER, True, id="to-string"
        ),
        pytest.param(ADDRESS, ONE_PEER, False, id="every-item-has-it"),
        pytest.param("{{- if .port }}\n" + ADDRESS + "{{- end }}\n", TWO_PEERS, False, id="guarded"),
        pytest.param(ADDRESS.replace(".port", "(.port | default 80)"), TWO_PEERS, False, id="with-a-default"),
        pytest.param(
            '{{- if not .port }}{{ fail "port" }}{{ end }}\n' + ADDRESS, TWO_PEERS, False, id="refused"
        ),
    ],
)
def test_an_optional_key_of_an_item_that_prints_nil(tmp_path, body, values, is_found):
    page = HEAD + "{{- range .Values.peers }}\n" + body + "{{- end }}\n"
    found = lint(tmp_path, {"a.yaml": page}, values)["findings"]
    assert [(f["rule"], f["severity"], f["line"]) for f in found] == [
        ("unformatted-value", "warning", 8)
    ] * is_found
    assert all("port" not in f["witness"]["values"]["peers"][0] for f in found)


@pytest.mark.parametrize(
    ("marker", "values", "found"),
    [
        ("", "routes: {}\n  # team:\n  #   to: mail\n", ["wrong-type"]),
        (" |", "routes: {}\n  # team:\n  #   to: mail\n", []),
        ("", "routes: {}\n", []),
    ],
)
def test_an_example_map_dumped_where_only_text_goes(tmp_path, marker, values, found):
    page = (
        HEAD
        + "{{- with .Values.routes }}\n  routes:"
        + marker
        + "\n{{- toYaml . | nindent 4 }}\n{{- end }}\n"
    )
    assert rules(lint(tmp_path, {"a.yaml": page}, values)) == found


def test_a_map_of_one_entry_gets_a_second(tmp_path):
    loop = "{{- range $key, $value := .Values.labels -}}\n{{ $key }}: {{ $value | quote }}\n{{- end }}"
    page = HEAD + '{{- define "entries" }}' + loop + '{{ end }}\n{{- include "entries" . | nindent 2 }}\n'
    assert rules(lint(tmp_path, {"a.yaml": page}, "labels: {team: web}")) == ["yaml-syntax"]


def test_a_guess_that_the_chart_refuses_is_corrected(tmp_path):
    page = HEAD + '{{- with .Values.login }}{{ if not (kindIs "slice" .) }}{{ fail "give a list" }}{{ end }}'
    coverage = lint(tmp_path, {"a.yaml": page + "{{ if $.Values.debug }}{{ end }}{{ end }}\n"}, "{}")[
        "coverage"
    ]
    assert coverage["taken"] == coverage["arms"] == 6


def test_a_page_with_more_refusals_than_rounds_is_searched_to_its_end(tmp_path):
    part = '{{- if .Values.onN }}\n  keyN: {{ required "keyN" .Values.keyN | quote }}'
    part += "{{ if .Values.moreN }}{{ end }}{{ end }}\n"
    page = HEAD + "".join(part.replace("N", str(number)) for number in range(50))
    coverage = lint(tmp_path, {"a.yaml": page}, "{}")["coverage"]
    assert coverage["taken"] == coverage["arms"] == 200


def test_a_name_shared_with_an_optional_subchart_takes_two_settings(tmp_path):
    files = {
        "Chart.yaml": chart_yaml()
        + "dependencies:\n- {name: cache, version: 1.0.0, condition: cache.enabled}\n",
        "values.yaml": "{own: false, cache: {enabled: false}}",
        "templates/a.yaml": "{{- if .Values.own }}\n" + HEAD + "{{- end }}\n",
        "charts/cache/Chart.yaml": "apiVersion: v2\nname: cache\nversion: 1.0.0\n",
        "charts/cache/templates/a.yaml": HEAD,
    }
    (finding,) = report("lint", write(tmp_path, files))["findings"]
    assert (finding["rule"], finding["severity"]) == ("duplicate-object", "warning")


@pytest.mark.parametrize(("written", "found"), [("NodePort", 1), ("{{ .Values.type }}", 0)])
def test_a_bad_value_behind_a_word_that_only_picks_an_arm(tmp_path, written, found):
    page = "apiVersion: v1\nkind: Service\nmetadata: {name: app}\nspec:\n  ports: [{port: 80}]\n"
    page += '{{- if eq .Values.type "NodePort" }}\n  type: ' + written + "\n  clusterIP: None\n{{- end }}\n"
    findings = lint(tmp_path, {"a.yaml": page}, "type: ClusterIP")["findings"]
    assert [(f["severity"], f["witness"]["values"]) for f in findings] == [
        ("warning", {"type": "NodePort"})
    ] * found


def test_a_word_that_picks_an_arm_leaves_its_settings_to_the_user(tmp_path):
    page = "apiVersion: v1\nkind: Service\nmetadata: {name: app}\nspec:\n  ports: [{port: 80}]\n"
    page += '{{- if eq .Values.mode "outside" }}\n  type: ExternalName\n{{- end }}\n'
    assert rules(lint(tmp_path, {"a.yaml": page}, "mode: inside")) == []


@pytest.mark.parametrize(
    ("switch", "values"),
    [
        ("condition: 'unset.on,parts.cache.wanted'", "parts: {cache: {wanted: false}}"),
        ("tags: [store]", "tags: {store: false}"),
    ],
)
def test_a_subchart_is_switched_on_after_renders_that_had_it_off(tmp_path, switch, values):
    files = {
        "Chart.yaml": chart_yaml() + "dependencies:\n- {name: cache, version: 1.0.0, " + switch + "}\n",
        "values.yaml": values,
        "templates/a.yaml": config_map("own") + "{{ if .Values.a }}{{ end }}{{ if .Values.b }}{{ end }}\n",
        "charts/cache/Chart.yaml": "apiVersion: v2\nname: cache\nversion: 1.0.0\n",
        "charts/cache/templates/a.yaml": HEAD + BROKEN,
    }
    assert rules(report("lint", write(tmp_path, files), "-j", "1")) == ["yaml-syntax"]
