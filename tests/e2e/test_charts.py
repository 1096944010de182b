"""`lint` and `check` on charts: bad input, what is missing, ci/ values and remedies."""

import os

import pytest
from chart_cases import pack
from samples import broken, chart_yaml, config_map, crd
from support import findings, report, run, write

MISSPELT = broken("other")


def chart(folder, files, name="app", more=""):
    return write(folder / name, {"Chart.yaml": chart_yaml(name, more), **files})


def depends(repository, extra=""):
    return f"dependencies:\n- {{name: lib, version: 1.0.0, repository: '{repository}'{extra}}}\n"


def places(result):
    return [(f["rule"], os.path.basename(f["file"]), f["line"]) for f in result["findings"]]


def test_a_finding_points_at_the_values_line(tmp_path):
    template = config_map("a") + "  labels:\n{{ toYaml .Values.labels | indent 4 }}\n"
    app = chart(tmp_path, {"templates/a.yaml": template, "values.yaml": "labels:\n  a: b\n  c: 1\n"})
    assert places(report("lint", app, "--no-explore")) == [("wrong-type", "values.yaml", 3)]


def test_one_broken_template_does_not_hide_another(tmp_path):
    app = chart(tmp_path, {"templates/a.yaml": "{{ .Values.a.b }}", "templates/b.yaml": MISSPELT})
    assert places(report("lint", app, "--no-explore")) == [
        ("template-error", "a.yaml", 1),
        ("unknown-field", "b.yaml", 5),
    ]


@pytest.mark.parametrize("name", ["values.yaml", "Chart.yaml", "crds/a.yaml"])
def test_a_syntax_error_in_a_charts_own_yaml_is_a_finding(tmp_path, name):
    app = chart(tmp_path, {name: "a:\n  b: 1\n c: 2\n"})
    result = report("lint", app)
    assert (result["status"], result["findings"][0]["rule"]) == (1, "yaml-syntax")


@pytest.mark.parametrize("command", ["lint", "render"])
@pytest.mark.parametrize("flags", [("-f", "absent.yaml"), ("--set", "a"), ("--release", "No_")])
def test_bad_flags_are_status_2(tmp_path, command, flags):
    assert run(command, chart(tmp_path, {}), *flags).returncode == 2


def test_a_dependency_that_is_not_downloaded_is_unchecked(tmp_path):
    files = {
        "templates/a.yaml": '{{ include "lib.name" . }}',
        "templates/b.yaml": "{{ .Values.lib.port.number }}",
        "templates/c.yaml": MISSPELT,
    }
    app = chart(tmp_path, files, more=depends("oci://registry.example/charts"))
    result = report("lint", app)
    assert places(result) == [("unknown-field", "c.yaml", 5)]
    assert "helm dependency build" in str(result["unchecked"])
    assert "helm dependency build" in run("render", app).stderr


def test_a_file_dependency_is_used_where_it_lies(tmp_path):
    helper = '{{ define "lib.config" -}}\n' + MISSPELT + "{{ end }}"
    chart(tmp_path, {"templates/_config.tpl": helper}, "lib", "type: library\n")
    files = {"templates/a.yaml": '{{ include "lib.config" . }}'}
    app = chart(tmp_path, files, more=depends("file://../lib"))
    assert places(report("lint", app)) == [("unknown-field", "_config.tpl", 6)]


def test_nothing_outside_the_repository_is_read(tmp_path):
    chart(tmp_path, {"templates/a.yaml": MISSPELT, "private.txt": "hidden: ["}, "lib")
    files = {"templates/a.yaml": '{{ .Files.Get "link" }}'}
    app = chart(tmp_path / "repository", files, more=depends("file://../../lib"))
    (tmp_path / "repository/.git").mkdir()
    (app / "link").symlink_to(tmp_path / "lib/private.txt")
    (app / "templates/b.yaml").symlink_to(tmp_path / "lib/templates/a.yaml")
    result = report("lint", app)
    assert result["findings"] == []
    assert str(result["unchecked"]).count("leads out of the tree") == 3
    assert run("render", app).returncode == 2


def test_dependencies_that_name_each_other_end(tmp_path):
    lib = chart(tmp_path, {}, "lib", depends("file://."))
    assert "nest more than" in run("lint", lib).stderr


def test_a_link_loop_and_a_pipe_end_with_a_message(tmp_path):
    app = chart(tmp_path, {})
    (app / "again").symlink_to(".")
    assert run("lint", app).returncode == 2
    (app / "again").unlink()
    os.mkfifo(app / "values.yaml")
    assert "pipe" in run("lint", app).stderr


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"app/../../x": ""}, "does not lie inside"),
        ({"app/big": b"0" * (6 << 20)}, "over 5 MiB"),
        ({"app/values.yaml": ""}, "no Chart.yaml"),
    ],
)
def test_a_bad_archive_is_refused(tmp_path, files, words):
    write(tmp_path, {"app.tgz": pack(files)})
    done = run("render", tmp_path / "app.tgz")
    assert done.returncode == 2 and words in done.stderr


def test_an_archive_is_checked_in_memory(tmp_path):
    files = {"app/Chart.yaml": chart_yaml("app"), "app/templates/a.yaml": MISSPELT}
    write(tmp_path, {"app.tgz": pack(files)})
    assert findings("lint", "app.tgz", cwd=tmp_path)[0]["file"] == "app.tgz/templates/a.yaml"


@pytest.mark.parametrize(
    ("template", "status"),
    [
        ('{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}', 1),
        ('{{ $_ := set .Values "a" .Values }}{{ toYaml .Values }}', 2),
        ("{{ range 9000000000 }}{{ end }}", 2),
    ],
)
def test_endless_templates_end(tmp_path, template, status):
    done = run("lint", chart(tmp_path, {"templates/a.yaml": template}))
    assert done.returncode == status and "a.yaml" in done.stdout + done.stderr


def test_a_schema_that_refers_to_itself_ends(tmp_path):
    app = chart(tmp_path, {"values.schema.json": '{"$ref": "#"}'})
    assert "refers to itself" in run("lint", app).stderr


def test_a_remote_reference_is_unchecked(tmp_path):
    schema = '{"not": {"$ref": "https://schemas.example/values.json"}}'
    result = report("lint", chart(tmp_path, {"values.schema.json": schema}))
    assert result["status"] == 0 and "schemas.example" in str(result["unchecked"])


@pytest.mark.parametrize(
    ("flags", "severity"),
    [((), "note"), (("-n", "team"), "note"), (("--no-explore",), "error"), (("--set", "a="), "error")],
)
def test_required_is_an_error_only_for_someone_who_installs(tmp_path, flags, severity):
    app = chart(tmp_path, {"templates/a.yaml": '# {{ required "give a" .Values.a }}'})
    [found] = findings("lint", app, *flags, rule="template-error")
    assert (found["severity"], found["message"]) == (severity, "give a")


def test_a_refused_namespace_is_an_error_when_it_was_asked_for(tmp_path):
    template = '{{ if eq .Release.Namespace "default" }}{{ fail "not here" }}{{ end }}'
    app = chart(tmp_path, {"templates/a.yaml": template})
    assert [run("lint", app, *flags).returncode for flags in ((), ("-n", "default"))] == [0, 1]


def test_what_a_refusal_guards_against_is_not_reported_too(tmp_path):
    files = {
        "templates/a.yaml": "apiVersion: {{ .Values.api }}\nkind: ConfigMap\nmetadata: {name: a}\n",
        "templates/guard.yaml": '{{ if not .Values.api }}{{ fail "set api" }}{{ end }}',
    }
    found = findings("lint", chart(tmp_path, files), "--no-explore")
    assert [f["rule"] for f in found if f["severity"] == "error"] == ["template-error"]


def test_capabilities_are_those_of_a_real_cluster(tmp_path):
    has = '.Capabilities.APIVersions.Has "{}"'.format
    condition = f"or ({has('policy/v1beta1')}) (not ({has('apps/v1/Deployment')}))"
    app = chart(tmp_path, {"templates/a.yaml": "{{ if " + condition + ' }}{{ fail "x" }}{{ end }}'})
    assert run("lint", app, "--no-explore").returncode == 0
    assert run("lint", app, "--no-explore", "--kube-version", "1.22.0").returncode == 1


def test_ci_values_give_a_small_witness_without_secrets(tmp_path):
    files = {
        "templates/a.yaml": config_map("a") + "data:\n{{ toYaml .Values.data | indent 2 }}\n",
        "values.yaml": "data: {a: b}\n",
        ".helmignore": "ci/\n",
        "ci/big-values.yaml": "password: hunter2\ndata:\n  fine: text\n  port: 80\n",
    }
    app = chart(tmp_path, files)
    [found] = findings("lint", app)
    assert (os.path.basename(found["file"]), found["line"]) == ("big-values.yaml", 4)
    assert found["witness"]["values"] == {"data": {"port": 80}}
    assert findings("lint", app, "--no-explore") == []


def test_a_ci_witness_keeps_what_another_file_needs(tmp_path):
    """Alone, a.yaml needs only `port`; in the chart, z.yaml runs first and asks for `agreed`."""
    files = {
        "templates/a.yaml": config_map("a") + "data:\n{{ toYaml .Values.data | indent 2 }}\n",
        "templates/z.yaml": '{{ if .Values.data.port }}{{ $_ := required "agree" .Values.agreed }}{{ end }}',
        "values.yaml": "data: {a: b}\n",
        "ci/big-values.yaml": "agreed: true\nidle: 1\ndata:\n  fine: text\n  port: 80\n",
    }
    [found] = [f for f in findings("lint", chart(tmp_path, files)) if f["file"].endswith("big-values.yaml")]
    assert found["witness"]["values"] == {"agreed": True, "data": {"port": 80}}


def test_a_secret_under_a_mistyped_key_is_not_shown(tmp_path):
    app = chart(tmp_path, {"templates/a.yaml": "# {{ .Values.password }}"})
    write(tmp_path, {"mine.yaml": "pasword: hunter2\n"})
    text = run("lint", app, "-f", tmp_path / "mine.yaml", "--set", "passwrd=hunter3").stdout
    assert text.count("unused-value") == 2 and "hunter" not in text


FACTS = """apiVersion: preflight/v1
kind: ClusterFacts
version: v1.31.0
complete: [CustomResourceDefinition]
"""
WIDGET = "apiVersion: toys.example/v1\nkind: Widget\nmetadata: {name: a}\n"


def remedy_for(tmp_path, files, values="types: {enabled: false}\n", condition="types.enabled"):
    files = {
        "templates/widget.yaml": WIDGET,
        "values.yaml": values,
        "charts/lib/Chart.yaml": chart_yaml("lib"),
        "charts/lib/crds/widget.yaml": crd("Widget", "toys.example", {"type": "object"}),
        **files,
    }
    app = chart(tmp_path, files, more=depends("", f", condition: {condition}"))
    write(tmp_path, {"facts.yaml": FACTS})
    [found] = findings("check", app, "--facts", tmp_path / "facts.yaml", rule="missing-crd")
    return found.get("remedy", {}).get("values")


def test_the_switch_that_ships_a_crd_is_the_remedy(tmp_path):
    assert remedy_for(tmp_path, {}) == {"types": {"enabled": True}}


def test_a_remedy_may_need_two_switches(tmp_path):
    guard = '{{ if and .Values.types.enabled (not .Values.types.accept) }}{{ fail "no" }}{{ end }}'
    remedy = remedy_for(tmp_path, {"templates/guard.yaml": guard})
    assert remedy == {"types": {"accept": True, "enabled": True}}


@pytest.mark.parametrize(
    "files",
    [
        {"charts/lib/templates/bad.yaml": MISSPELT},
        {
            "templates/widget.yaml": "{{ if not .Values.types.enabled }}\n" + WIDGET + "{{ end }}",
            "charts/lib/templates/a.yaml": config_map("a"),
        },
    ],
    ids=["brings a new error", "takes the object away"],
)
def test_what_is_no_remedy(tmp_path, files):
    assert remedy_for(tmp_path, files) is None


def test_render_fails_cleanly_beside_a_subchart_that_is_off(tmp_path):
    files = {
        "templates/a.yaml": '{{ fail "no" }}',
        "values.yaml": "lib: {enabled: false}\n",
        "charts/lib/Chart.yaml": chart_yaml("lib"),
        "charts/lib/templates/b.yaml": config_map(),
    }
    done = run("render", chart(tmp_path, files, more=depends("", ", condition: lib.enabled")))
    assert done.returncode == 1 and "template-error" in done.stderr


@pytest.mark.parametrize("kind", ["v1\nkind: Pod", "example.com/v1\nkind: Widget"])
def test_an_object_with_bad_indentation_is_explained_without_a_cluster(tmp_path, kind):
    text = f"apiVersion: {kind}\nmetadata: {{name: a}}\nspec:\n  containers:\n"
    text += "    - {name: a, image: a}\n  - {name: b, image: b}\n"
    app = chart(tmp_path, {"templates/a.yaml": text})
    done = run("render", app)
    assert done.returncode == 1 and "yaml-syntax" in done.stderr
    as_values = report("lint", app, "-f", app / "templates/a.yaml")
    assert [f["rule"] for f in as_values["findings"]] == ["yaml-syntax"]


@pytest.mark.parametrize("unset", [0, 1, 5])
def test_unset_values_in_an_include_do_not_move_a_later_finding(tmp_path, unset):
    helper = (
        '{{- define "map" -}}\napiVersion: v1\nkind: ConfigMap\nmetadata:\n'
        f"  name: a{'{{ .Values.unset }}' * unset}\n"
        "  namespace: b\ncolour: red\n{{- end }}\n"
    )
    files = {
        "Chart.yaml": chart_yaml(),
        "templates/_a.tpl": helper,
        "templates/a.yaml": '{{ include "map" . }}',
    }
    [found] = findings("lint", write(tmp_path, files), rule="unknown-field")
    assert (found["line"], found["column"]) == (7, 1)
