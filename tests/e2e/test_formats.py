"""Each report format, and text from an input that would mean something to its reader."""

import itertools
import json
import re
import shlex
import subprocess
from xml.etree import ElementTree

import pytest
from samples import broken, chart, commit, config_map, daemonset
from support import findings, run, write

FORMATS = ["text", "short", "json", "sarif", "github", "gitlab", "junit"]
WARNED = config_map("w", "data: {a: b, a: c}\n")


def lint(folder, form, *args):
    return run("lint", "--format", form, *args, cwd=folder).stdout


def test_short(tmp_path):
    write(tmp_path, {"a.yaml": broken()})
    assert re.fullmatch(r"a\.yaml:5:1: error: .*`dta`.* \[unknown-field]\n", lint(tmp_path, "short"))


def test_the_caret_stands_under_wide_characters_and_tabs():
    line = 'metadata: {annotations: {a: "日本語\té"}, nme: x, name: a}'
    shown = run("lint", "-", stdin=f"apiVersion: v1\nkind: ConfigMap\n{line}\n").stdout.splitlines()
    source, caret = next((a, b) for a, b in itertools.pairwise(shown) if "^" in b)
    assert caret.index("^^^") == source.index("nme") + len("日本語")


def test_github_puts_the_worst_first_and_escapes_names(tmp_path):
    write(tmp_path, {"a.yaml": WARNED, "b,c:100%.yaml": broken()})
    first, second = lint(tmp_path, "github").splitlines()
    where = "file=b%2Cc%3A100%25.yaml,line=5,endLine=5,col=1,endColumn=3"
    assert first.startswith(f"::error {where},title=unknown-field::")
    assert "%0Ahelp: " in first
    assert second.startswith("::warning file=a.yaml,")


def test_ci_paths_start_at_the_repository(tmp_path):
    commit(tmp_path, {"deploy/my app.yaml": broken()})
    here = tmp_path / "deploy"
    assert json.loads(lint(here, "gitlab"))[0]["location"] == {
        "path": "deploy/my app.yaml",
        "lines": {"begin": 5},
    }
    result = json.loads(lint(here, "sarif"))["runs"][0]["results"][0]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "deploy/my%20app.yaml"},
        "region": {"startLine": 5, "startColumn": 1, "endLine": 5, "endColumn": 4},
    }


def test_fingerprints_are_unique_and_survive_moved_lines(tmp_path):
    def fingerprints(text):
        write(tmp_path, {"a.yaml": text})
        return [issue["fingerprint"] for issue in json.loads(lint(tmp_path, "gitlab"))]

    text = config_map(extra="data: {a: 1, b: 2}\n")
    before = fingerprints(text)
    assert len(set(before)) == 2
    assert fingerprints("# moved\n\n" + text) == before


def test_junit_fails_what_the_run_fails(tmp_path):
    write(tmp_path, {"a.yaml": broken(), "w.yaml": WARNED})
    suite = ElementTree.fromstring(lint(tmp_path, "junit", ".", "missing.yaml"))[0]
    assert (suite.get("failures"), suite.get("errors")) == ("1", "1")
    assert int(suite.get("tests")) == len(suite)
    assert suite.find("testcase/failure").get("type") == "unknown-field"
    strict = ElementTree.fromstring(lint(tmp_path, "junit", "--fail-on", "warning"))
    assert strict.get("failures") == "2"


def test_clean_reports_are_still_whole(tmp_path):
    write(tmp_path, {"a.yaml": config_map()})
    assert json.loads(lint(tmp_path, "gitlab")) == []
    assert json.loads(lint(tmp_path, "sarif"))["runs"][0]["results"] == []
    assert ElementTree.fromstring(lint(tmp_path, "junit")).get("tests") == "1"
    assert lint(tmp_path, "short") == lint(tmp_path, "github") == ""
    assert lint(tmp_path, "text") == "no findings in 1 file\n"


@pytest.mark.parametrize("form", FORMATS)
def test_output_is_saved_beside_the_text(tmp_path, form):
    write(tmp_path, {"in/a.yaml": broken()})
    shown = lint(tmp_path, form, "in", "--output", "report")
    assert shown == lint(tmp_path, "text", "in")
    assert (tmp_path / "report").read_text() == lint(tmp_path, form, "in")


def test_an_output_that_cannot_be_written_is_a_failure(tmp_path):
    done = run("lint", "-", "--output", tmp_path / "no/such/folder", stdin=broken())
    assert done.returncode == 2
    assert "unknown-field" in done.stdout and "cannot write the report" in done.stderr


@pytest.mark.parametrize("form", FORMATS)
def test_an_input_cannot_drive_the_terminal_or_the_runner(tmp_path, form):
    text = r"\n::error::forged\n  ::stop-commands::x ##[error]y \x1b[2J \u009b \u202e \r <a>&]]> \xff"
    files = chart("c", '{{ fail "' + text + '" }}')
    write(tmp_path, {**files, "::warning::\x1b[1A\udcff.yaml": broken()})
    done = run("lint", "--format", form, ".", "missing\x1b[1A\n::error::x", cwd=tmp_path)
    everything = done.stdout + done.stderr

    assert "forged" in done.stdout
    everything.encode()  # no stray bytes
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", everything)
    assert "##[" not in everything
    commands = [line for line in everything.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == (3 if form == "github" else 0)
    if form in ("json", "sarif", "gitlab"):
        json.loads(done.stdout)
    if form == "junit":
        assert "<a>&]]>" in "".join(ElementTree.fromstring(done.stdout).itertext())


BRANCH = config_map(
    extra="""\
{{- if and (index .Values.on "a.b/c") (eq .Values.mode "it's $(x), y") }}
dta: {}
{{- end }}
"""
)


def test_the_witness_command_shows_the_fault_when_pasted(tmp_path):
    write(tmp_path, chart("my chart", BRANCH, '"on": {a.b/c: false}\nmode: plain\nsize: 1\n'))
    (finding,) = findings("lint", "--set", "size=2", "-n", "ns", rule="unknown-field", cwd=tmp_path)
    command = finding["witness"]["command"]
    assert command in run("lint", "--set", "size=2", "-n", "ns", cwd=tmp_path).stdout

    words = shlex.split(command)
    assert words[:7] == ["helm", "template", "my chart", "-n", "ns", "--set", "size=2"]
    assert "dta:" in run("render", *words[2:], cwd=tmp_path).stdout


def test_the_witness_command_hides_secrets(tmp_path):
    write(tmp_path, chart("c", config_map(extra="{{ if .Values.x }}dta: {}{{ end }}"), "x: false"))
    flags = ["--set", "db.password=hunter2", "--set-json", 'db2={"token":"hunter2"}']
    shown = run("lint", *flags, "--set", "url=pg://me:hunter2@db", cwd=tmp_path).stdout
    assert "db.password=masked" in shown
    assert "hunter2" not in shown


def test_the_diff_is_a_patch_that_equals_the_fix(tmp_path):
    template = config_map(extra="data:\n  a: b\n  {{- toYaml .Values.more | nindent 4 }}\n")
    for name in ("patched", "fixed"):
        commit(tmp_path / name, chart("c", template, "more: {c: d}\n"))
    diff = run("lint", "--diff", cwd=tmp_path / "patched")
    assert diff.returncode == 1
    subprocess.run(["git", "apply"], input=diff.stdout.encode(), cwd=tmp_path / "patched", check=True)

    fixed = run("lint", "--fix", cwd=tmp_path / "fixed")
    assert fixed.returncode == 0 and "1 fixed" in fixed.stdout
    texts = {(tmp_path / name / "c/templates/map.yaml").read_text() for name in ("patched", "fixed")}
    assert texts == {template.replace("nindent 4", "nindent 2")}


@pytest.mark.parametrize("form", FORMATS)
def test_every_format_shows_what_was_not_checked(tmp_path, form):
    write(tmp_path, {"a.yaml": daemonset(), "empty.yaml": ""})
    done = run("lint", "a.yaml", "empty.yaml", "--format", form, cwd=tmp_path)
    shown = done.stderr if form in ("short", "github", "gitlab") else done.stdout
    assert "empty.yaml" in shown and "it is empty" in shown and "the images" in shown


def test_what_every_run_lacks_takes_one_line(tmp_path):
    write(tmp_path, {"a.yaml": daemonset(hostNetwork=True), "Dockerfile": "FROM example.com/base:1\n"})
    folded, summary = lint(tmp_path, "text").splitlines()
    assert folded.startswith("not checked: what depends on the cluster, ")
    assert summary.startswith("no findings")
    whole = lint(tmp_path, "text", "-v")
    for entry in json.loads(lint(tmp_path, "json"))["unchecked"]:
        assert entry["what"] in whole and entry["why"] in whole


def test_a_long_report_ends_with_totals(tmp_path):
    def rows(*args):
        found = re.findall(r"^  (\S.*?) +(\d+) +(\d+) +(\d+)$", lint(tmp_path, "text", *args), re.M)
        return [(name, *map(int, counts)) for name, *counts in found]

    write(tmp_path, {**chart("c", broken()), "c/templates/more.yaml": broken("b"), "w.yaml": WARNED})
    assert rows() == []
    write(tmp_path, {f"p{i:02}.yaml": broken(f"p{i}") for i in range(20)})
    assert rows()[:3] == [("unknown-field", 22, 0, 0), ("duplicate-key", 0, 1, 0), ("c", 2, 0, 0)]
    assert rows()[-1] == ("8 more; -v lists them", 7, 1, 0)
    assert rows("-v")[-1] == ("w.yaml", 0, 1, 0)


def test_sarif_doubles_braces_and_leaves_githubs_hash_to_github(tmp_path):
    write(tmp_path, chart("c", '{{ fail "want {0} or [a](b)" }}'))
    (result,) = json.loads(lint(tmp_path, "sarif"))["runs"][0]["results"]
    assert r"want {{0}} or [a\](b)" in result["message"]["text"]
    assert list(result["partialFingerprints"]) == ["preflight/v1"]


def test_sarif_keeps_the_worst_that_github_takes(tmp_path):
    warned = "---\n".join(config_map(f"w{i}", "data: {" + "a: b, " * 6 + "}\n") for i in range(5001))
    write(tmp_path, {"a.yaml": warned, "z.yaml": broken()})
    done = run("lint", "--format", "sarif", cwd=tmp_path)
    results = json.loads(done.stdout)["runs"][0]["results"]
    assert len(results) == 25000 and results[-1]["level"] == "error"
    assert "25000 most severe of 25006" in done.stdout and "25000 most severe of 25006" in done.stderr
