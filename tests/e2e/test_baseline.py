"""Write the baseline once; then only new findings fail."""

import json
import resource
import subprocess

import pytest
from samples import NODE, broken, chart, commit, config_map, places
from support import PREFLIGHT, ROOT, environment, report, run, write

NAME = ".preflight-baseline.json"


@pytest.fixture
def repository(tmp_path):
    commit(tmp_path, {"plain/a.yaml": broken(), **chart("c", broken())})
    assert run("lint", "--write-baseline", cwd=tmp_path).returncode == 0
    return tmp_path


def accepted(folder):
    return [entry["file"] for entry in json.loads((folder / NAME).read_text())["findings"]]


def test_it_holds_from_anywhere_and_after_lines_move(repository):
    write(repository, {"plain/a.yaml": "# moved\n\n" + broken().replace("{}", "{}  # why")})
    assert "no new findings" in run("lint", cwd=repository).stdout
    assert run("lint", cwd=repository / "c/templates").returncode == 0
    assert run("lint", repository, cwd="/").returncode == 0
    assert run("lint", "--changed-files", "c/values.yaml", cwd=repository).returncode == 0
    assert len(report("lint", "--no-baseline", cwd=repository)["findings"]) == 2


def test_the_same_fault_in_another_object_is_new(repository):
    write(repository, {"plain/a.yaml": broken("new") + "---\n" + broken()})
    assert places(report("lint", cwd=repository)) == [("plain/a.yaml", 5, "unknown-field")]


def test_a_finding_that_became_an_error_is_new(tmp_path):
    plugin = (ROOT / "examples/zero-pods/device-plugin.yaml").read_text()
    write(tmp_path, {"app/ds.yaml": plugin, "nodes": NODE})
    run("lint", "app", "--write-baseline", cwd=tmp_path)
    assert report("lint", "app", cwd=tmp_path)["findings"] == []
    assert run("lint", "app", "--facts", "nodes", cwd=tmp_path).returncode == 1


def test_check_uses_it_only_when_told(repository):
    flags = ["check", "plain", "--facts", "-"]
    assert run(*flags, cwd=repository, stdin=NODE).returncode == 1
    assert run(*flags, "--baseline", NAME, cwd=repository, stdin=NODE).returncode == 0


def test_rewriting_part_keeps_the_rest(repository):
    before = (repository / NAME).read_bytes()
    run("lint", "--write-baseline", cwd=repository / "plain")
    assert (repository / NAME).read_bytes() == before

    write(repository, {"c/templates/map.yaml": config_map()})
    run("lint", "c", "--write-baseline", cwd=repository)
    assert accepted(repository) == ["plain/a.yaml"]
    (repository / "plain/a.yaml").unlink()
    run("lint", "c", "--write-baseline", cwd=repository)
    assert accepted(repository) == []


def test_an_input_that_fails_keeps_its_entries_and_blocks_no_others(repository):
    write(repository, {"plain/b.yaml": broken("b")})
    done = run("lint", "-f", "missing.yaml", "--write-baseline", "c", "plain", cwd=repository)
    assert done.returncode == 2
    assert accepted(repository) == ["c/templates/map.yaml", "plain/a.yaml", "plain/b.yaml"]


def test_a_failed_write_loses_nothing(repository):
    write(repository, {"plain/b.yaml": broken("b")})
    before, names = (repository / NAME).read_bytes(), sorted(repository.iterdir())
    done = subprocess.run(
        [PREFLIGHT, "lint", "--write-baseline"],
        cwd=repository,
        env=environment(),
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert done.returncode == 2 and b"cannot write the baseline" in done.stderr
    assert ((repository / NAME).read_bytes(), sorted(repository.iterdir())) == (before, names)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"version": 2}', "upgrade preflight"),
        ('{"version": 1, "findings": [', "damaged"),
        ('{"version": 1, "findings": [{}]}', "lacks"),
        ("[]", "not a baseline"),
    ],
)
def test_a_bad_baseline_stops_the_run_and_is_not_overwritten(tmp_path, text, said):
    write(tmp_path, {NAME: text, "a.yaml": config_map()})
    for flags in ([], ["--write-baseline"]):
        done = run("lint", *flags, cwd=tmp_path)
        assert done.returncode == 2 and said in done.stderr
    assert (tmp_path / NAME).read_text() == text


def test_an_entry_holds_once_more_of_its_line_is_masked(tmp_path):
    pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec:\n  containers:\n  - name: a\n    image: a\n"
    entry = {
        "file": "a.yaml",
        "rule": "wrong-type",
        "severity": "error",
        "message": "an item of `args` must be a string, but is an integer",
        "fingerprint": "3d2ec76cf2b2a430",  # of the first line below, unmasked
    }
    write(tmp_path, {NAME: json.dumps({"version": 1, "findings": [entry]})})
    for args, status in (("--password, hunter2zz, 1", 0), ("--password, a, 1, 2", 1), ("--user, a, 1", 1)):
        write(tmp_path, {"a.yaml": pod + f"    args: [{args}]\n"})
        assert run("lint", cwd=tmp_path).returncode == status


def on_a_branch(name="a"):
    return config_map(name, "{{- if .Values.debug }}\ndta: {}\n{{- end }}\n")


def as_the_first_release_wrote_it(folder):
    keys = ("file", "rule", "severity", "message", "fingerprint")
    entries = [{key: e[key] for key in keys} for e in json.loads((folder / NAME).read_text())["findings"]]
    write(folder, {NAME: json.dumps({"version": 1, "findings": entries})})


def test_an_accepted_fault_is_new_once_the_defaults_reach_it(tmp_path):
    write(tmp_path, chart("c", on_a_branch(), "debug: false"))
    run("lint", "--write-baseline", cwd=tmp_path)
    assert run("lint", cwd=tmp_path).returncode == 0
    write(tmp_path, {"c/values.yaml": "debug: true"})
    done = run("lint", cwd=tmp_path)
    assert done.returncode == 1 and "the baseline accepted this while" in done.stdout

    run("lint", "--write-baseline", cwd=tmp_path)
    for values in ("debug: true", "debug: false"):
        write(tmp_path, {"c/values.yaml": values})
        assert run("lint", cwd=tmp_path).returncode == 0


def test_entries_of_the_first_release_accept_what_they_did(tmp_path):
    write(tmp_path, chart("c", on_a_branch(), "debug: true"))
    run("lint", "--write-baseline", cwd=tmp_path)
    as_the_first_release_wrote_it(tmp_path)
    write(tmp_path, {NAME: (tmp_path / NAME).read_text().replace("has no field", "once said")})
    assert run("lint", cwd=tmp_path).returncode == 0


BUMPED = {
    "a name made of the version": lambda v: {
        **chart("c", on_a_branch("m-{{ .Chart.Version | sha256sum | trunc 8 }}"), "debug: false"),
        "c/Chart.yaml": f"apiVersion: v2\nname: c\nversion: {v}\n",
    },
    "a name in a plain file": lambda v: {"a.yaml": broken("migrate-" + v.replace(".", "-"))},
    "the line itself": lambda v: {"a.yaml": config_map(extra=f"imge: app:{v}@sha256:{v[-1] * 64}\n")},
    "the path": lambda v: {f"app-{v}.yaml": broken()},
}


@pytest.mark.parametrize("where", BUMPED)
def test_a_version_bump_is_nothing_new(tmp_path, where):
    old, new = (
        write(tmp_path / "old", BUMPED[where]("1.9.0")),
        write(tmp_path / "new", BUMPED[where]("1.10.1")),
    )
    run("lint", "--write-baseline", cwd=old)
    assert run("lint", cwd=new).returncode == 1
    (old / NAME).rename(new / NAME)
    assert run("lint", cwd=new).returncode == 0


@pytest.mark.parametrize("text", [broken("other"), broken().replace("dta", "dat")])
def test_an_entry_does_not_pass_to_another_fault(repository, text):
    write(repository, {"plain/a.yaml": text})
    assert run("lint", cwd=repository).returncode == 1


def test_an_entry_holds_when_its_line_has_become_a_related_place(tmp_path):
    """The fault is accepted in the template, and then shown at the value that the line prints."""
    line = 'immutable: {{ .Values.fixed | default "maybe" }}\n'
    write(tmp_path, chart("c", config_map(extra=line)))
    run("lint", "--no-explore", "--write-baseline", cwd=tmp_path)
    assert accepted(tmp_path) == ["c/templates/map.yaml"]
    as_the_first_release_wrote_it(tmp_path)
    write(tmp_path, {"c/values.yaml": "fixed: maybe"})
    (finding,) = report("lint", "--no-explore", "--no-baseline", cwd=tmp_path)["findings"]
    assert finding["file"] == "c/values.yaml"
    assert run("lint", "--no-explore", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(("is_old", "gap", "status"), [(True, 3, 0), (True, 12, 1), (False, 3, 1)])
def test_an_old_entry_holds_when_its_fault_is_shown_at_a_line_nearby(tmp_path, is_old, gap, status):
    """The accepted line is still there, but the rule now points at another."""
    write(tmp_path, {"a.yaml": config_map(extra="data:\n  a: 1\n")})
    run("lint", "--write-baseline", cwd=tmp_path)
    if is_old:
        as_the_first_release_wrote_it(tmp_path)
    write(tmp_path, {"a.yaml": config_map(extra="data:\n  t: |\n    a: 1\n" + "\n" * gap + "  b: 2\n")})
    assert run("lint", cwd=tmp_path).returncode == status


@pytest.mark.parametrize(("is_old", "status"), [(True, 0), (False, 1)])
def test_an_old_warning_holds_for_what_is_now_an_error_on_a_branch(tmp_path, is_old, status):
    write(tmp_path, chart("c", on_a_branch(), "debug: false"))
    run("lint", "--write-baseline", cwd=tmp_path)
    if is_old:
        as_the_first_release_wrote_it(tmp_path)
    written = (tmp_path / NAME).read_text()
    assert '"error"' in written
    write(tmp_path, {NAME: written.replace('"error"', '"warning"')})
    assert run("lint", cwd=tmp_path).returncode == status
