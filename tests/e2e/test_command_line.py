"""Flags, help, exit statuses, and output that cannot be written."""

import json
import os
import pty
import re
import subprocess

import pytest
from samples import broken, chart, config_map
from support import PREFLIGHT, ROOT, environment, report, run, write

COMMANDS = ["lint", "check", "render", "facts", "rules", "explain", "completion", "man"]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("lint --fromat json", "did you mean `--format`?"),
        ("lint --explore", "did you mean `--no-explore`?"),
        ("lint -format json", "did you mean `--format`?"),
        ("lnit", "did you mean `lint`?"),
        ("template x", "did you mean `render`?"),
        ("charts/app", "did you mean `lint charts/app`?"),
        ("--format json lint", "the command comes first"),
        ("lint --installed", "--installed is for `check`"),
        ("lint --format xml", "--format takes text, short, json"),
        ("lint --format", "--format needs a value"),
        ("lint -j 0", "--jobs takes a number"),
        ("lint --shard 3/2", "--shard takes I/N"),
        ("lint --image nginx", "--image takes REF=SOURCE"),
        ("lint --fix=maybe", "--fix takes no value"),
        ("lint --max-layer-size big", "--max-layer-size takes a size"),
        ("lint --disable unknown-feild", "did you mean `unknown-field`?"),
        ("lint --config a --no-config", "cannot be used together"),
        ("explain yaml-sintax", "did you mean `yaml-syntax`?"),
        ("render name chart", "--release"),
        ("completion csh", "bash, zsh or fish"),
    ],
)
def test_wrong_usage_says_what_to_type(args, said):
    done = run(*args.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr


@pytest.mark.parametrize(
    "flags",
    [
        ["-f", "a.yaml", "-f", "b.yaml", "-n", "ns"],
        ["-fa.yaml", "-f=b.yaml", "-nns"],
        ["--values=a.yaml,b.yaml", "--namespace=ns", "--is-upgrade=false"],
    ],
)
def test_helms_spellings(tmp_path, flags):
    text = "data: {x: '{{ .Values.a }} {{ .Values.b }} {{ .Release.Namespace }} {{ .Release.IsUpgrade }}'}"
    write(tmp_path, {**chart("c", config_map(extra=text)), "a.yaml": "a: 1", "b.yaml": "b: 2"})
    assert "'1 2 ns false'" in run("render", *flags, "c", cwd=tmp_path).stdout


def test_a_path_after_two_dashes_is_no_flag(tmp_path):
    write(tmp_path, {"--fix.yaml": broken()})
    assert run("lint", "--", "--fix.yaml", cwd=tmp_path).returncode == 1


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_examples(command):
    done = run(command, "--help")
    assert done.returncode == 0
    assert "Examples:" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 100
    assert run("help", command).stdout == done.stdout
    assert f"  {command} " in run("--help").stdout


def test_no_command_is_wrong_usage():
    done = run()
    assert (done.returncode, done.stdout) == (2, "")
    assert "Commands:" in done.stderr


def test_the_plugin_has_the_programs_version():
    version = re.fullmatch(r"preflight (\d+\.\d+\.\d+)\n", run("--version").stdout)[1]
    assert f"version: {version}\n" in (ROOT / "integrations/helm/plugin.yaml").read_text()


def test_every_rule_is_explained():
    rules = json.loads(run("rules", "--format", "json").stdout)["rules"]
    listed = run("rules").stdout
    for rule in rules:
        assert rule["summary"] and rule["why"], rule["id"]
        assert rule["id"] in listed
        assert rule["summary"] in run("explain", rule["id"]).stdout


@pytest.mark.parametrize(
    ("level", "error_status", "warning_status"), [("error", 1, 0), ("warning", 1, 1), ("never", 0, 0)]
)
def test_fail_on(level, error_status, warning_status):
    warned = config_map(extra="data: {a: b, a: c}\n")
    assert run("lint", "-", "--fail-on", level, stdin=broken()).returncode == error_status
    assert run("lint", "-", "--fail-on", level, stdin=warned).returncode == warning_status


def test_nothing_to_check_fails_except_in_a_hook(tmp_path):
    write(tmp_path, {"compose.yaml": "services: {}\n", "notes.txt": "hello"})
    for args in ([], ["compose.yaml"], ["-"]):
        assert run("lint", *args, cwd=tmp_path).returncode == 2
    hook = report("lint", "--changed-files", "compose.yaml", "notes.txt", "gone.yaml", cwd=tmp_path)
    assert (hook["status"], hook["unchecked"]) == (0, [])


def test_a_missing_file_does_not_hide_other_findings(tmp_path):
    write(tmp_path, {"a.yaml": broken()})
    result = report("lint", "missing.yaml", "a.yaml", cwd=tmp_path)
    assert (result["status"], len(result["findings"])) == (2, 1)
    assert result["failures"][0]["what"] == "missing.yaml"


def lint_into(stdout, *flags, env=None):
    return subprocess.run(
        [PREFLIGHT, "lint", "-", *flags],
        input=broken().encode(),
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=environment(env),
    )


def test_a_closed_pipe_ends_with_a_message():
    reader, writer = os.pipe()
    os.close(reader)
    done = lint_into(writer)
    os.close(writer)
    assert done.returncode == 2
    assert b"the pipe was closed" in done.stderr


def test_a_full_disk_ends_with_a_message():
    with open("/dev/full", "w") as full:
        done = lint_into(full)
    assert done.returncode == 2
    assert b"no space left" in done.stderr


@pytest.mark.parametrize(
    ("flags", "env", "colored"),
    [
        ([], {}, True),
        ([], {"NO_COLOR": "1"}, False),
        ([], {"TERM": "dumb"}, False),
        (["--color", "never"], {}, False),
        (["--format", "json"], {}, False),
    ],
)
def test_color_on_a_terminal(flags, env, colored):
    screen, terminal = pty.openpty()
    lint_into(terminal, *flags, env={"TERM": "xterm", "NO_COLOR": "", **env})
    shown = os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert (b"\x1b[" in shown) == colored


def test_no_color_in_a_pipe_unless_asked():
    assert "\x1b" not in run("lint", "-", stdin=broken()).stdout
    assert "\x1b[1;31m" in run("lint", "-", "--color", "always", stdin=broken()).stdout
