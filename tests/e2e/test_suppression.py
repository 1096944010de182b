"""Comments and annotations that silence findings, and those that silence nothing."""

import pytest
from samples import broken, chart, config_map, places
from support import ROOT, report, write

IGNORE = "preflight: ignore"


def lint(folder, files, *flags):
    return report("lint", *flags, cwd=write(folder, files))


@pytest.mark.parametrize(
    "text",
    [
        config_map(extra=f"dta: {{}} # {IGNORE} unknown-field\n"),
        config_map(extra=f"# {IGNORE} unknown-field -- a reason\n\n# more words\ndta: {{}}\n"),
        config_map(extra=f"# {IGNORE} unknown-field\r\ndta: {{}}\r\n"),
        config_map(extra=f"# {IGNORE} wrong-type\ndata:\n  a: b\n\n  c: 1\n"),
        config_map(extra=f"  # {IGNORE} wrong-type\n  finalizers:\n  - a.io/b\n  - [c]\n"),
        f"# {IGNORE} unknown-field\n" + broken(),
        broken() + f"# {IGNORE}-file unknown-field\n",
        config_map(extra="  annotations:\n    preflight/ignore: unknown-field\ndta: {}\n"),
        config_map(extra='  annotations: {preflight/ignore: "unknown-field", a: b}\ndta: {}\n'),
    ],
)
def test_silenced(tmp_path, text):
    for result in (lint(tmp_path, {"a.yaml": text}), report("lint", "-", stdin=text)):
        assert (places(result), result["summary"]["suppressed"]) == ([], 1)


def test_a_comment_ends_with_its_block_and_its_document(tmp_path):
    first = config_map(extra=f"# {IGNORE} unknown-field, wrong-type\nx: {{}}\nz: {{}}\n")
    second = f"---\n# {IGNORE} unknown-field\n{broken('b')}---\n{broken('c')}"
    assert places(lint(tmp_path, {"a.yaml": first + second})) == [
        ("a.yaml", 5, "unused-suppression"),
        ("a.yaml", 7, "unknown-field"),
        ("a.yaml", 20, "unknown-field"),
    ]


def test_an_annotation_is_for_its_own_object(tmp_path):
    annotation = "  annotations: {preflight/ignore: unknown-field}\n"
    documents = [config_map("a", annotation + "x: 1\n"), config_map("b", annotation), broken("c")]
    assert places(lint(tmp_path, {"a.yaml": "---\n".join(documents)})) == [
        ("a.yaml", 12, "unused-suppression"),
        ("a.yaml", 18, "unknown-field"),
    ]


@pytest.mark.parametrize(
    ("template", "values"),
    [
        (
            "{{- /* preflight: ignore wrong-type */}}\ndata:\n{{- toYaml .Values.d | nindent 2 }}\n",
            "d: {a: 1}",
        ),
        ("data:\n{{- toYaml .Values.d | nindent 2 }}\n", f"d:\n  a: 1 # {IGNORE} wrong-type"),
        ("{{ if .Values.x }}\n# preflight: ignore unknown-field\ndta: {}\n{{ end }}\n", "x: false"),
    ],
)
def test_in_a_chart(tmp_path, template, values):
    files = chart("c", config_map(extra=template), values)
    result = lint(tmp_path, files)
    assert (places(result), result["summary"]["suppressed"]) == ([], 1)
    assert places(lint(tmp_path, files, "--no-explore")) == []


def test_in_a_dockerfile(tmp_path):
    text = (ROOT / "examples/vm-image/Dockerfile").read_text()
    assert lint(tmp_path, {"Dockerfile": text}, "--assume", "vm")["status"] == 1
    silenced = text.replace("\nFROM", f"\n# {IGNORE} vm-image-lacks-systemd\nFROM")
    assert places(lint(tmp_path, {"Dockerfile": silenced}, "--assume", "vm")) == []


def test_what_this_run_could_not_find_is_not_called_unused(tmp_path):
    needs_facts = f"# {IGNORE} daemonset-zero-pods\n" + config_map()
    unparsed = config_map(extra=f"# {IGNORE} unknown-field\ndta: [\n")
    result = lint(tmp_path, {"a.yaml": needs_facts, "b.yaml": unparsed})
    assert [f["rule"] for f in result["findings"]] == ["yaml-syntax"]
