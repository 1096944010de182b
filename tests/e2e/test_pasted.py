"""What people pipe and paste is read, or its cause is named."""

import pytest
from samples import chart_yaml
from support import findings, report, run, write

GOOD = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n"
CONFLICT = "<<<<<<< HEAD\nmode: fast\n=======\nmode: slow\n>>>>>>> topic\n"
HEADER = "NAME: web\nNAMESPACE: default\nSTATUS: pending-install\nREVISION: 1\n"
VALUES = "USER-SUPPLIED VALUES:\n{}\n\nCOMPUTED VALUES:\nkind: DaemonSet\n\n"
NOTES = "\nNOTES:\n1. Get the address: run\n---\n  kubectl get svc\n"


def section(title, name, extra=""):
    return f"{title}:\n---\n# Source: web/templates/{name}.yaml\n{GOOD.replace('settings', name)}{extra}"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "top",
    [
        HEADER,
        'level=DEBUG msg="Chart path"\n' + HEADER + VALUES,
        'Release "web" has been upgraded.\n' + HEADER,
    ],
)
def test_a_dry_run_is_read_with_its_hooks(top, newline):
    text = top + section("HOOKS", "hook", "datta: {}\n") + section("MANIFEST", "main", "datta: {}\n") + NOTES
    found = findings("lint", "-", stdin=text.replace("\n", newline))
    assert [f["rule"] for f in found] == ["unknown-field"] * 2
    assert [text.splitlines()[f["line"] - 1] for f in found] == ["datta: {}"] * 2


def test_a_dry_run_is_checked_in_its_own_namespace(tmp_path):
    facts = "apiVersion: preflight/v1\nkind: ClusterFacts\nversion: v1.31.3\ncomplete: [Namespace]\n"
    text = HEADER.replace("default", "shop") + section("MANIFEST", "main")
    [found] = findings("check", "-", "--facts", "f.yaml", stdin=text, cwd=write(tmp_path, {"f.yaml": facts}))
    assert "`shop` does not exist" in found["message"]


def test_several_releases_in_a_row_are_read():
    text = "".join(
        HEADER + "HOOKS:\n" + section("MANIFEST", name, end) for name, end in [("a", ""), ("b", NOTES)]
    )
    result = report("lint", "-", stdin=text + HEADER + section("MANIFEST", "c", "datta: {}\n"))
    assert [f["rule"] for f in result["findings"]] == ["unknown-field"]


@pytest.mark.parametrize(
    "command",
    [
        "$ kubectl get cm -o yaml",
        "% cat a.yaml",
        "me@box:~/app$ k get cm settings -o yaml",
        "[root@node1 ~]# cat a.yaml",
        "(venv) me@mac app % cat a.yaml",
        "PS C:\\Users\\me> kubectl get cm -o yaml",
        "cat <<EOF | kubectl apply -f -",
    ],
)
@pytest.mark.parametrize("between", ["\n", "\n---\n"])
def test_a_prompt_is_named(tmp_path, command, between):
    write(tmp_path, {"a.yaml": command + between + GOOD})
    [found] = findings("lint", cwd=tmp_path)
    assert found["line"] == 1
    assert "prompt or command" in found["message"]


def test_a_script_in_a_manifest_is_no_stray_line():
    text = GOOD + "data:\n  run: |\n    $ cat a\n    <<<<<<< HEAD\n b: c\n"
    [found] = findings("lint", "-", stdin=text)
    assert "prompt" not in found["message"] and "conflict" not in found["message"]


@pytest.mark.parametrize(
    ("name", "before"),
    [
        ("a.yaml", GOOD),
        ("web/values.yaml", "size: 1\n"),
        ("web/Chart.yaml", chart_yaml()),
        ("web/templates/a.yaml", GOOD),
        ("Dockerfile", "FROM scratch\n"),
    ],
)
def test_a_merge_conflict_is_named_at_its_first_marker(tmp_path, name, before):
    write(tmp_path, {"web/Chart.yaml": chart_yaml(), name: before + CONFLICT})
    done = run("lint", "--format", "short", cwd=tmp_path)
    [said] = [line for line in (done.stdout + done.stderr).splitlines() if "merge conflict" in line]
    assert done.returncode != 0
    assert f"{name}:{len(before.splitlines()) + 1}:1:" in said


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (".preflight.yaml", "version: 1\n" + CONFLICT, "merge conflict"),
        ("Dockerfile", "FROM\u00a0scratch\n", "no-break space"),
        ("Dockerfile", "\x1b[32mFROM scratch\x1b[0m\n", "colour code"),
        ("Dockerfile", "# base\rFROM scratch\r", "CR alone"),
        ("a.json", '// settings\n{"apiVersion": "v1",\n"kind": "ConfigMap"}\n', "`//` starts no comment"),
        ("a.yaml", GOOD.replace("Map", "\uff2d\uff41\uff50"), "has no kind"),
    ],
)
def test_damage_from_copying_is_named(tmp_path, name, text, cause):
    done = run("lint", cwd=write(tmp_path, {name: text, "good.yaml": GOOD}))
    assert done.returncode != 0
    assert cause in done.stdout + done.stderr
