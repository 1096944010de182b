"""A chart that is not meant to be installed with its defaults alone, beside one that has a slip."""

import pytest
from samples import chart_yaml, config_map
from support import report, write

SHARED_LABELS = config_map("a") + '  labels: {{ include "shared.labels" . }}\n'
SHARED_NOTES = config_map("b") + '  annotations: {{ include "shared.notes" . }}\n'
REGION = config_map("c") + "data: {region: {{ .Values.global.region }}}\n"


def lint(folder, templates, values="{}", *flags):
    files = {f"templates/{i}.yaml": text for i, text in enumerate(templates)}
    write(folder, {"Chart.yaml": chart_yaml(), "values.yaml": values, **files})
    result = report("lint", folder, "--disable", "dead-value,unused-value", *flags)
    return result["status"], [f["severity"] for f in result["findings"]]


@pytest.mark.parametrize("second", [SHARED_NOTES, REGION])
def test_a_chart_that_needs_its_parent_is_not_checked(tmp_path, second):
    assert lint(tmp_path, [SHARED_LABELS, second]) == (2, ["note", "note"])
    assert lint(tmp_path, [SHARED_LABELS, second], "{}", "--set", "a=1") == (1, ["error", "error"])


def test_the_second_helper_may_lie_behind_the_first(tmp_path):
    both = SHARED_LABELS + '  annotations: {{ include "shared.notes" . }}\n'
    assert lint(tmp_path / "none", [both]) == (2, ["note"])
    assert lint(tmp_path / "some", [both + '{{ define "shared.unrelated-thing" }}{{ end }}']) == (
        1,
        ["error"],
    )


@pytest.mark.parametrize("template", [SHARED_LABELS, REGION])
def test_one_thing_that_is_missing_is_an_error(tmp_path, template):
    assert lint(tmp_path, [template, template.replace("name: ", "name: other-")]) == (1, ["error"])


@pytest.mark.parametrize(
    ("beside", "verdict"), [("Chart.yaml", (2, ["note"])), ("README.md", (1, ["error"]))]
)
def test_one_missing_helper_may_be_the_parents_that_holds_the_chart(tmp_path, beside, verdict):
    write(tmp_path, {".git/HEAD": "ref: refs/heads/main\n", beside: chart_yaml()})
    assert lint(tmp_path / "charts/cart", [SHARED_LABELS]) == verdict


def test_helpers_that_were_renamed_are_no_parents(tmp_path):
    both = SHARED_LABELS + '  annotations: {{ include "shared.notes" . }}\n'
    renamed = '{{ define "warehouse.labels" }}{}{{ end }}'
    assert lint(tmp_path / "idle", [both, renamed]) == (1, ["error"])
    in_use = config_map("b") + '  labels: {{ include "warehouse.labels" . }}\n'
    assert lint(tmp_path / "used", [both, renamed, in_use]) == (2, ["note"])


def test_a_chart_that_prints_only_values(tmp_path):
    values_file = "replicas: {{ .Values.size }}\n"
    assert lint(tmp_path / "values", [values_file], "size: 1") == (0, ["note"])
    assert lint(tmp_path / "stray", [values_file, config_map("a")], "size: 1") == (1, ["error"])


def test_a_starter(tmp_path):
    assert lint(tmp_path / "starter", [config_map("<CHARTNAME>-a")]) == (0, ["note"])
    assert lint(tmp_path / "slip", [config_map("<a")]) == (1, ["error"])


@pytest.mark.parametrize(
    ("name", "flags", "verdict"),
    [
        ("<your-name>", [], (0, ["note"])),
        ("<your-name>", ["--set", "a=1"], (1, ["error"])),
        ("'{{ .Release.Name }}'", [], (1, ["error"])),
        ("My_Name", [], (1, ["error"])),
    ],
)
def test_a_placeholder_among_the_defaults(tmp_path, name, flags, verdict):
    template = config_map("{{ quote .Values.name }}")
    assert lint(tmp_path, [template], f"name: {name}", *flags) == verdict


def test_a_blank_default_is_one_error_that_names_it(tmp_path):
    files = {
        f"templates/{end}.yaml": config_map(f'"{{{{ .Values.prefix }}}}-{end}"') + "# {{ .Values.other }}\n"
        for end in "ab"
    }
    write(tmp_path, {"Chart.yaml": chart_yaml(), "values.yaml": '{prefix: "", other: ""}', **files})
    [found] = report("lint", tmp_path)["findings"]
    assert found["severity"] == "error"
    assert found["help"].startswith("give `prefix` a default")
