"""Inputs made to be costly. Past a limit, it is named and the next input is still checked; below
one, the time is linear, so a quadratic step would run into the time-out."""

import json
import os

import pytest
from support import SANITIZED, report, run, write

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n"
POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec:\n  containers:\n"
CHART = {"Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n"}
BACKTRACKING = json.dumps({"properties": {"a": {"items": {"pattern": "^(a+)+$"}}}})
MANY = 2000 if SANITIZED else 20000


def numbered(text, count=MANY):
    return "".join(text.replace("@", str(i)) for i in range(count))


def templates(text, count=1):
    return {**CHART, **{f"templates/{i}.yaml": text for i in range(count)}}


PAST = {
    "YAML depth": ({"a.yaml": MAP + "  a: " + "[" * 5000}, "1000 levels"),
    "alias text": ({"a.yaml": MAP + f"  a: [&a {'x' * 100000}{', *a' * 1000}]\n"}, "64 MiB"),
    "alias nodes": ({"a.yaml": MAP + f"  a: [&a [{'1,' * 30000}]{', *a' * 40}]\n"}, "1000000 nodes"),
    "steps of a chart": (templates("{{ range 4000000 }}{{ end }}", 200), "steps in all"),
    "regex": (templates(f'{{{{ regexFind "^(a+)+$" "{"a" * 40}b" }}}}'), "regular expression"),
    "schema patterns": (
        {**CHART, "values.yaml": "a:\n" + f"- {'a' * 21}b\n" * 5000, "values.schema.json": BACKTRACKING},
        "schema takes more than",
    ),
    "chart file": (templates("#" * (6 << 20)), "5 MiB"),
    "folders": ({**CHART, "a/" * 70 + "a": ""}, "64"),
    "subcharts": ({"charts/a/" * i + "Chart.yaml": CHART["Chart.yaml"] for i in range(40)}, "deep"),
    "Dockerfile": ({"Dockerfile": "FROM a\n" + "USER a\n" * 6000}, "5000"),
}


@pytest.mark.parametrize(("files", "words"), PAST.values(), ids=PAST)
def test_past_a_limit(tmp_path, files, words):
    write(tmp_path / "costly", files)
    write(tmp_path, {"other/a.yaml": MAP + "  a: 1\n"})
    result = report("lint", "costly", "other", cwd=tmp_path)
    assert result["status"] == 2
    assert words in json.dumps(result)
    assert [finding["rule"] for finding in result["findings"]] == ["wrong-type"]
    if "Chart.yaml" in files:
        done = run("render", tmp_path / "costly")
        assert done.returncode == 2 and words in done.stderr


def test_a_huge_file_is_not_read(tmp_path):
    write(tmp_path, {"a.yaml": MAP})
    os.truncate(tmp_path / "a.yaml", 1 << 30)
    done = run("lint", tmp_path)
    assert done.returncode == 2 and "256 MiB" in done.stderr


def test_costly_test_values_are_left_unchecked(tmp_path):
    files = templates("{{ if .Values.a }}{{ range 1000000000 }}{{ end }}{{ end }}")
    result = report("lint", write(tmp_path, {**files, "ci/a-values.yaml": "a: 1"}))
    assert any(entry["what"].endswith("a-values.yaml") for entry in result["unchecked"])


LINEAR = {
    "findings": {"a.yaml": MAP + numbered("  k@: @\n")},
    "one line": {"a.yaml": MAP + "  {" + numbered("k@: @, ") + "}\n"},
    "secrets": {"a.yaml": MAP.replace("ConfigMap", "Secret") + numbered("  k@: '!'\n")},
    "containers": {"a.yaml": POD + "  - {name: a, image: a}\n" * MANY},
    "mounts": {
        "a.yaml": POD + "  - name: a\n    volumeMounts:\n" + numbered("    - {name: v@, mountPath: /@}\n")
    },
    "rendered findings": {
        **templates(MAP + "{{- toYaml .Values | nindent 2 }}"),
        "values.yaml": numbered("k@: 1\n"),
    },
}


@pytest.mark.parametrize("files", LINEAR.values(), ids=LINEAR)
def test_below_the_limits(tmp_path, files):
    done = run("lint", write(tmp_path, files), "--format", "short", timeout=20)
    assert done.returncode == 1 and done.stdout.count("\n") >= MANY - 1
