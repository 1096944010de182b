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
