"""The hook under real pre-commit, from another repository."""

import os
import shutil
import subprocess

import pytest
import yaml
from samples import GIT_ENV, chart, commit, config_map, git
from support import PREFLIGHT, ROOT, environment, write

BROKEN = config_map(extra="data:\n  a: b\n  {{- toYaml .Values.more | nindent 4 }}\n")
# What the hook needs of preflight's repository.
SOURCES = [".pre-commit-hooks.yaml", "Makefile", "integrations", "lint", "mk", "rules", "src", "tools"]


@pytest.fixture(scope="module")
def hook_repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("preflight")
    subprocess.run(["cp", "-R", *SOURCES, folder], cwd=ROOT, check=True)
    return commit(folder, {})


def pre_commit(folder, *args, env=None):
    """Unoptimised, since the build's time is the test's."""
    home = {"PRE_COMMIT_HOME": str(folder.parent / "pre-commit"), "CFLAGS": "-O0"}
    git(folder, "add", "-A")
    return subprocess.run(
        ["pre-commit", *args],
        cwd=folder,
        env=environment({**GIT_ENV, **home, **(env or {})}),
        capture_output=True,
        text=True,
    )


def test_the_hook_builds_fails_on_a_broken_template_and_passes_after_fix(tmp_path, hook_repository):
    """try-repo would build again for each run, so this installs the hook as a user does."""
    hooks = [
        {"id": "preflight"},
        {"id": "preflight", "alias": "fix", "args": ["--fix"], "stages": ["manual"]},
    ]
    repos = [{"repo": str(hook_repository), "rev": git(hook_repository, "rev-parse", "HEAD"), "hooks": hooks}]
    files = {
        ".pre-commit-config.yaml": yaml.safe_dump({"repos": repos}),
        **chart("c", BROKEN, "more: {c: d}"),
    }
    user = commit(tmp_path / "user", files)

    failed = pre_commit(user, "run", "--all-files")
    assert failed.returncode == 1, failed.stdout
    assert "building on first use" in failed.stdout
    assert failed.stdout.count("--> c/templates/map.yaml:7:") == 1

    fixed = pre_commit(user, "run", "fix", "--hook-stage", "manual", "--all-files")
    assert "files were modified" in fixed.stdout and "building" not in fixed.stdout
    assert pre_commit(user, "run", "--all-files").returncode == 0


def test_try_repo_with_an_installed_program(tmp_path, hook_repository):
    user = commit(tmp_path / "user", chart("c", BROKEN, "more: {c: d}"))
    path = {"PATH": f"{os.path.dirname(PREFLIGHT)}:{os.environ['PATH']}"}
    command = ["try-repo", hook_repository, "preflight-system"]

    write(user, {"compose.yaml": "services: {}\n", "package.json": "{}"})
    assert "Passed" in pre_commit(user, *command, env=path).stdout
    write(user, {"c/templates/_helpers.tpl": "{{/* a helper */}}"})
    assert "c/templates/map.yaml:7:" in pre_commit(user, *command, env=path).stdout


def test_a_commit_that_only_deletes_a_script(tmp_path, hook_repository):
    dockerfile = "FROM alpine:3.20\nCOPY a.sh b.sh /\n"
    user = commit(tmp_path / "user", {"Dockerfile": dockerfile, "a.sh": "", "b.sh": "", ".dockerignore": ""})
    (user / "b.sh").unlink()
    path = {"PATH": f"{os.path.dirname(PREFLIGHT)}:{os.environ['PATH']}"}
    done = pre_commit(user, "try-repo", hook_repository, "preflight-system", "--verbose", env=path)
    assert "copy-source-missing" in done.stdout


def first_use(folder, makefile):
    """The script beside a Makefile of the test's own."""
    write(folder, {"Makefile": makefile, "src/a": "", "lint/a": "", "rules/a": "", "integrations/a": ""})
    write(folder, {"tools/pkg-config.sh": (ROOT / "tools/pkg-config.sh").read_text()})
    return shutil.copy(ROOT / "integrations/run.sh", folder / "integrations")


def test_two_first_uses_at_once_share_one_build(tmp_path):
    recipe = "echo built >>builds; sleep 0.3; echo 'echo ran $$1' >$@; chmod +x $@"
    script = first_use(tmp_path, f"$(BUILD)/preflight:\n\t{recipe}\n")
    runs = [subprocess.Popen([script, name], stdout=subprocess.PIPE, text=True) for name in "ab"]
    assert [run.communicate()[0] for run in runs] == ["ran a\n", "ran b\n"]
    assert (tmp_path / "builds").read_text() == "built\n"


@pytest.mark.parametrize(
    ("system", "compiles", "advice"),
    [
        ("Linux", True, "sudo apt-get install libfyaml-dev libssl-dev\n"),
        ("Darwin", True, "brew install libfyaml openssl@3\n"),
        ("Darwin", False, "xcode-select --install\n"),
    ],
)
def test_missing_packages_are_named(tmp_path, system, compiles, advice):
    script = first_use(tmp_path, "")
    programs = {
        "uname": f"echo {system}",
        "cc": "true" if compiles else "false",
        "pkg-config": 'case "$*" in *fyaml* | *crypto*) exit 1 ;; esac',
    }
    stubs = write(tmp_path / "stubs", {name: f"#!/bin/sh\n{body}\n" for name, body in programs.items()})
    for name in programs:
        (stubs / name).chmod(0o755)
    settings = {"PATH": f"{stubs}:/usr/bin:/bin", "CC": "cc"}
    done = subprocess.run([script], env=environment(settings), capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.endswith(advice)
