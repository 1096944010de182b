"""One finding for each cause, at the line that a person edits, with an edit that removes it."""

import pytest
from samples import chart_yaml, config_map
from support import findings, report, run, write

MAP = config_map("app")
POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: app\nspec:\n  containers:\n"
OLD_INGRESS = (
    "apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {name: app}\nspec:\n  rules:\n  - http:\n      paths:\n"
    + "      - path: /\n        pathType: Prefix\n        backend:\n          serviceName: app\n          servicePort: 80\n"
    * 2
)


def chart(folder, values="", **templates):
    files = {f"templates/{name}.yaml": text for name, text in templates.items()}
    return write(folder, {"Chart.yaml": chart_yaml(), "values.yaml": values, **files})


def lines(finding):
    return [finding["line"], *(place["line"] for place in finding["related"])]


def test_the_fields_of_an_older_api_are_one_finding(tmp_path):
    [found] = findings("lint", write(tmp_path, {"a.yaml": OLD_INGRESS}))
    assert lines(found) == [11, 12, 16, 17]


def test_a_suppression_hides_only_its_own_place(tmp_path):
    text = OLD_INGRESS.replace("serviceName: app", "serviceName: app # preflight: ignore unknown-field", 1)
    [found] = findings("lint", write(tmp_path, {"a.yaml": text}))
    assert lines(found) == [12, 16, 17]


def test_one_switch_that_makes_several_objects_twice(tmp_path):
    twice = {
        name: config_map(name) + "{{- if .Values.again }}\n---\n" + config_map(name) + "{{- end }}\n"
        for name in "abc"
    }
    [found] = findings("lint", chart(tmp_path, "again: false", **twice))
    assert {place["file"][-6:] for place in [found, *found["related"]]} == {"a.yaml", "b.yaml", "c.yaml"}


def test_the_mounts_of_one_volume_are_one_finding_and_those_of_two_are_two(tmp_path):
    container = "  - name: {}\n    image: app:1\n    volumeMounts: [{{name: {}, mountPath: /a}}]\n"
    text = POD + container.format("a", "keys") + container.format("b", "keys") + container.format("c", "logs")
    assert [lines(f) for f in findings("lint", write(tmp_path, {"a.yaml": text}))] == [[9, 12], [15]]


def test_one_missing_helper_is_one_finding_in_each_chart(tmp_path):
    pages = {name: config_map(name) + '  labels: {{ include "labels" . }}\n' for name in "ab"}
    chart(tmp_path / "one", **pages)
    chart(tmp_path / "two", **pages)
    assert [len(f["related"]) for f in findings("lint", tmp_path)] == [1, 1]


def test_a_name_from_a_helper_is_shown_where_it_is_used(tmp_path):
    page = config_map('{{ include "name" . }}')
    folder = chart(tmp_path, a=page, b=page, _helpers='{{ define "name" }}{{ .Release.Name }}-app{{ end }}')
    [found] = findings("lint", folder)
    assert {found["file"][-6:], found["related"][0]["file"][-6:]} == {"a.yaml", "b.yaml"}


@pytest.mark.parametrize(
    ("text", "values", "line", "advice", "edit"),
    [
        (
            "data:\n  a: {{ .Values.pin }}\n",
            'pin: "1234"',
            6,
            "pipe it to `quote`",
            ("pin }}", "pin | quote }}"),
        ),
        (
            "data:\n  {{- toYaml .Values.all | indent 2 | trim }}\n",
            "all: {a: b, c: d}",
            6,
            "write `{{` instead of `{{-`",
            ("{{-", "{{"),
        ),
        (
            "data: {}\n# {{ toYaml .Values.all | indent 4 }}\n",
            "all: {a: b, c: d}",
            6,
            "template comment",
            ("# {{ toYaml .Values.all | indent 4 }}", "{{/* toYaml .Values.all | indent 4 */}}"),
        ),
    ],
)
def test_following_the_help_removes_the_error(tmp_path, text, values, line, advice, edit):
    [found] = findings("lint", chart(tmp_path / "before", values, a=MAP + text))
    assert (found["file"][-6:], found["line"]) == ("a.yaml", line)
    assert advice in found["help"]
    assert findings("lint", chart(tmp_path / "after", values, a=MAP + text.replace(*edit))) == []


def test_an_action_is_blamed_before_the_lines_that_worked_without_it(tmp_path):
    more = "  {{- with .Values.extraContainers }}\n  {{- toYaml . | nindent 4 }}\n  {{- end }}\n"
    text = POD + "  - name: a\n    image: a:1\n    ports:\n      - containerPort: 80\n" + more
    [found] = findings("lint", chart(tmp_path, "extraContainers: []", a=text))
    assert found["line"] == 12


@pytest.mark.parametrize(
    ("link", "target", "action"),
    [
        ("files/name", "name", '.Files.Get "files/name"'),
        ("files", ".", '.Files.Get "files/name"'),
        ("files", ".", '(.Files.Glob "files/*").AsConfig'),
        ("values.yaml", "name", ".Values.name"),
    ],
)
def test_a_link_that_is_not_read_is_no_empty_file(tmp_path, link, target, action):
    write(tmp_path / "shared", {"name": "app"})
    folder = chart(tmp_path / "app", a=config_map(f"{{{{ {action} }}}}"))
    (folder / link).parent.mkdir(exist_ok=True)
    (folder / link).unlink(missing_ok=True)
    (folder / link).symlink_to(tmp_path / "shared" / target)
    assert report("lint", folder)["findings"] == []
    done = run("lint", folder)
    assert done.returncode == 2 and "leads out of the tree" in done.stderr


def test_a_field_that_got_a_longer_name_is_suggested(tmp_path):
    text = OLD_INGRESS.split("  rules")[0] + "  backend: {service: {name: a, port: {number: 80}}}\n"
    [found] = findings("lint", write(tmp_path, {"a.yaml": text}))
    assert found["help"] == "did you mean `defaultBackend`?"


def test_one_missing_section_is_one_finding_whatever_is_read_from_it(tmp_path):
    host = config_map("a") + "data: {a: {{ .Values.db.host }}}\n"
    port = "{{- if .Values.b }}\n" + config_map("b") + "data: {a: {{ .Values.db.port }}}\n{{- end }}\n"
    [found] = findings("lint", chart(tmp_path, "b: false", a=host, b=port))
    assert (found["severity"], lines(found)) == ("error", [5, 6])


def test_two_clashes_that_one_edit_cures_are_one_finding(tmp_path):
    text = (
        POD + "  - name: a\n    image: a\n    volumeMounts:\n"
        "{{- with .Values.extraVolumeMounts }}\n{{- toYaml . | nindent 6 }}\n{{- end }}\n"
        "{{- if .Values.a }}\n      readOnly: true\n{{- end }}\n"
        "{{- if .Values.b }}\n      mountPath: /b\n{{- end }}\n"
    )
    folder = chart(tmp_path, "{extraVolumeMounts: [], a: false, b: false}", a=text)
    assert len(findings("lint", folder, rule="yaml-syntax")) == 1


def test_a_key_that_a_newer_version_split_is_one_finding(tmp_path):
    scaler = (
        "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: a}\nspec:\n"
        "  maxReplicas: 2\n  scaleTargetRef: {kind: Deployment, name: a}\n"
        "  metrics: [{type: Resource, resource: {name: cpu, targetAverageUtilization: 80}}]\n"
    )
    [found] = findings("lint", write(tmp_path, {"a.yaml": scaler}))
    assert "`averageUtilization` under `target`" in found["help"]


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        (MAP + "  labels:\n    {{- toYaml .Values.none | nindent 4 }}\n    a: b\n", 6, "inside a `with`"),
        (MAP + "  labels:\n    a: b\n    {{- toYaml .Values.none | nindent 4 }}\n", 7, "inside a `with`"),
        (MAP + "  labels:\n    {{- toYaml . | nindent 4 }}\n", 6, "whole top level"),
        (POD + '  - name: a\n    image: a\n    args:\n      - {{- "--all" }}\n', 10, "trims that space"),
        (MAP + "# {{ toYaml .Values.two | indent 4 }}\n", 5, "template comment"),
        (
            MAP + '{{- define "a" }}{{ range list 1 }}{{ include "b" $ }}{{ end }}{{ end }}\n'
            '{{- define "b" }}{{ .Release.Name }}{{ end }}{{ include "a" .Values.two }}\n',
            5,
            "its caller must pass",
        ),
    ],
)
def test_the_help_names_the_slip(tmp_path, text, line, advice):
    folder = chart(tmp_path, "{none: {}, two: {labels: {a: b}, namespace: c}}", a=text)
    found = [f for f in findings("lint", folder) if f["severity"] == "error"]
    assert {f["line"] for f in found} == {line}
    assert all(advice in f["help"] for f in found)


def test_one_action_that_spoils_several_objects_is_one_finding(tmp_path):
    text = '{{- range list "a" "b" }}\n---\n' + config_map('{{ printf "%s_" . }}') + "{{- end }}\n"
    [found] = findings("lint", chart(tmp_path, a=text))
    assert any("`b_`" in place["message"] for place in found["related"])


def test_a_common_word_is_not_simply_sent_to_a_place_that_is_not_written(tmp_path):
    policy = (
        "apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: a}\n"
        "spec:\n  podSelector: {}\n  ingress:\n  - to: [{podSelector: {}}]\n"
    )
    [found] = findings("lint", write(tmp_path, {"a.yaml": policy}))
    assert "rename" in found["help"]
