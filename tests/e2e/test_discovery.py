"""What a walk takes, skips and reports, and files as people save them."""

import json
import os
import subprocess

import pytest
from samples import chart_yaml
from support import findings, report, run, write

GOOD = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n  mode: fast\n"
BAD = GOOD + "  mode: slow\ndatta: {}\n"
CHART = {
    "Chart.yaml": chart_yaml(),
    "values.yaml": "{}\n",
    "templates/a.yaml": BAD,
    "templates/_helpers.tpl": "",
}
PATCH = """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      containers:
        - name: web
          volumeMounts: [{name: data, mountPath: /data}]
"""


def places(*args, **options):
    return [(f["file"], f["line"], f["rule"]) for f in findings("lint", *args, **options)]


def bad_in(path):
    return [(path, 7, "duplicate-key"), (path, 8, "unknown-field")]


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


@pytest.mark.parametrize(
    "saved",
    [
        BAD.encode("utf-8-sig"),
        BAD.encode("utf-16"),
        b"\xfe\xff" + BAD.encode("utf-16-be"),
        BAD.replace("\n", "\r\n").encode(),
        BAD.rstrip().encode(),
        (BAD + "---\n---\n# nothing\n...\n").encode(),
    ],
)
def test_encodings_and_endings_give_the_clean_result(tmp_path, saved):
    write(tmp_path, {"ä b.YAML": saved})
    assert places(cwd=tmp_path) == bad_in("ä b.YAML")
    assert places("-", stdin=saved) == bad_in("-")


def test_other_yaml_is_skipped_in_a_walk_and_unchecked_when_named(tmp_path):
    others = {
        "compose.yaml": "services:\n  web: {image: nginx, kind: x}\n",
        "workflow.yml": "on: push\njobs:\n  kind:\n    if: ${{ success() }}\n",
        "play.yaml": "apiVersion: v1\nkind: Pod\n{% if x %}\nmetadata: {name: a}\n{% endif %}\n",
        "kind.yaml": "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\nnodes: []\n",
        "facts.yaml": "apiVersion: preflight/v1\nkind: ClusterFacts\n---\n" + BAD,
        "notes.md": "kind: Pod\napiVersion: v1\n  and prose: here\n",
    }
    write(tmp_path, {**others, "good.yaml": GOOD})
    walked = report("lint", cwd=tmp_path)
    assert (walked["status"], walked["findings"]) == (0, [])
    assert [entry["what"] for entry in walked["unchecked"]] == ["play.yaml"]
    named = report("lint", "good.yaml", *others, cwd=tmp_path)
    assert named["findings"] == []
    assert {entry["what"] for entry in named["unchecked"]} == set(others)


def test_nothing_to_check_is_exit_2(tmp_path):
    assert run("lint", cwd=tmp_path).returncode == 2
    assert run("lint", "-", stdin="# only a comment\n").returncode == 2


def test_one_bad_file_or_document_hides_no_other(tmp_path):
    write(tmp_path, {"a.yaml": GOOD + " x: [\n---\n" + BAD.replace("settings", "b"), "b.yaml": BAD})
    result = report("lint", "missing.yaml", ".", cwd=tmp_path)
    assert result["status"] == 2
    assert [(f["file"], f["rule"]) for f in result["findings"]] == [
        ("a.yaml", "yaml-syntax"),
        ("a.yaml", "duplicate-key"),
        ("a.yaml", "unknown-field"),
        ("b.yaml", "duplicate-key"),
        ("b.yaml", "unknown-field"),
    ]


def test_gitignore_applies_also_from_above(tmp_path):
    (tmp_path / ".git").mkdir()
    ignored = {"deploy/out/a.yaml": BAD, "deploy/b.gen.yaml": BAD, "deploy/c.yaml": BAD}
    rules = {".gitignore": "out/\n*.gen.yaml\n!keep.gen.yaml\n", "deploy/.gitignore": "/c.yaml\n"}
    write(tmp_path, {**ignored, **rules, "deploy/keep.gen.yaml": BAD})
    assert places("deploy", cwd=tmp_path) == bad_in("deploy/keep.gen.yaml")


def test_a_tracked_file_is_checked_though_gitignore_matches_it(tmp_path):
    tracked = ["out/deep/a.yaml", "secret.yaml"]
    files = dict.fromkeys([*tracked, "out/b.yaml", "secret-local.yaml"], BAD)
    write(tmp_path, {**files, ".gitignore": "out/\nsecret*\n"})
    for words in (["init", "-q"], ["add", "-f", *tracked]):
        subprocess.run(["git", *words], cwd=tmp_path, check=True)
    assert places(cwd=tmp_path) == bad_in(tracked[0]) + bad_in(tracked[1])
    write(tmp_path, {"good.yaml": GOOD})
    [entry] = report("lint", cwd=tmp_path, env={"PATH": os.devnull})["unchecked"]
    assert "cannot run git" in entry["why"]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("kind", "Kind"),
        ("apiVersion", "apiversion"),
        ("apiVersion", "\u200bapiVersion"),
        ("apiVersion: v1\n", ""),
        ("kind: ConfigMap\n", ""),
    ],
)
def test_a_walk_and_the_hook_fail_what_fails_when_named(tmp_path, right, wrong):
    write(tmp_path, {"a.yaml": GOOD.replace(right, wrong)})
    named = places("a.yaml", cwd=tmp_path)
    assert named
    assert places(cwd=tmp_path) == places("--changed-files", "a.yaml", cwd=tmp_path) == named


def test_a_walk_lists_what_looks_meant_for_kubernetes_and_is_not_checked(tmp_path):
    listed = {
        "a.yaml.j2": GOOD.replace("settings", "{{ name }}"),
        "fragment.yaml": "kind: Widget\nspec: {size: 1}\n",
        "secret.yaml": GOOD + "sops: {version: 3.9.0}\n",
    }
    write(tmp_path, {**listed, "good.yaml": GOOD, "nginx.conf.j2": "listen {{ port }};\n"})
    result = report("lint", cwd=tmp_path)
    assert (result["status"], {entry["what"] for entry in result["unchecked"]}) == (0, set(listed))


def test_a_pack_says_which_groups_only_tools_read(tmp_path):
    pack = "apiVersion: preflight/v1\nkind: RulePack\nname: tools\n"
    pack += "apis: [{group: tool.example.com, installedBy: nobody, local: true}]\n"
    settings = "apiVersion: tool.example.com/v1\nkind: Settings\nmetadata: {name: 5}\n"
    write(tmp_path, {"packs/tools.yaml": pack, "a.yaml": settings, "good.yaml": GOOD})
    assert places(cwd=tmp_path)
    assert places("--rules", "packs", cwd=tmp_path) == []


def test_lists_and_streams_of_json(tmp_path):
    item = {"metadata": {"name": "a"}, "datta": {}}
    typed = json.dumps({"apiVersion": "v1", "kind": "ConfigMapList", "items": [item]}, indent="\t")
    single = json.dumps({"apiVersion": "v1", "kind": "Secret", **item})
    assert places("-", stdin=typed + "\n" + single) == [("-", 9, "unknown-field"), ("-", 13, "unknown-field")]


def test_what_is_never_applied_as_it_stands_is_no_error(tmp_path):
    files = {
        "a.yaml": GOOD,
        "e2e/01-assert.yaml": PATCH,
        "e2e/format.yaml": GOOD.replace("settings", "%s"),
        "e2e/steps.yaml": GOOD.replace("v1", "chainsaw.kyverno.io/v1alpha1"),
        "vendor/modules.txt": "",
        "vendor/example.com/x/a.yaml": BAD,
        "deploy/vendor/a.yaml": BAD,
    }
    write(tmp_path, files)
    assert places(cwd=tmp_path) == bad_in("deploy/vendor/a.yaml")


@pytest.mark.parametrize("name", ["${NAME}", "$name", "REPLACE_ME", "NAME_HERE", "($name)"])
def test_placeholders_are_unchecked_not_wrong(tmp_path, name):
    write(tmp_path, {"a.yaml": GOOD.replace("settings", name)})
    result = report("lint", cwd=tmp_path)
    assert result["findings"] == []
    assert "placeholder" in result["unchecked"][0]["why"]


def test_piped_helm_output_names_its_template():
    found = findings("lint", "-", stdin=f"---\n# Source: demo/templates/a.yaml\n{BAD}")
    assert [(f["file"], f["line"]) for f in found] == [("-", 9), ("-", 10)]
    assert all("demo/templates/a.yaml" in f["message"] for f in found)


def test_files_stand_for_their_chart_once(tmp_path):
    write(tmp_path, under("demo", CHART))
    files = ["demo/values.yaml", "demo/templates/_helpers.tpl", "demo/templates"]
    assert places(*files, cwd=tmp_path) == bad_in("demo/templates/a.yaml")
    assert places("a.yaml", cwd=tmp_path / "demo/templates") == bad_in("../templates/a.yaml")


def test_links_and_pipes_in_a_walk_are_said_and_not_read(tmp_path):
    tree = write(tmp_path, {"outside.yaml": BAD, "tree/good.yaml": GOOD}) / "tree"
    (tree / "out.yaml").symlink_to("../outside.yaml")
    (tree / "loop.yaml").symlink_to("loop.yaml")
    (tree / "again").symlink_to(".")
    os.mkfifo(tree / "pipe.yaml")
    result = report("lint", cwd=tree)
    assert result["findings"] == []
    assert {entry["what"] for entry in result["unchecked"]} == {"out.yaml", "loop.yaml", "pipe.yaml"}
    assert "loop" in run("lint", "loop.yaml", cwd=tree).stderr
    assert run("lint", "pipe.yaml", cwd=tree).returncode == 2


def test_a_limit_ends_one_file_and_is_named(tmp_path):
    with open(tmp_path / "huge.yaml", "wb") as huge:
        huge.truncate(300 << 20)
    wide = "[" + ",".join(["0"] * 12000) + "]"
    aliases = f"{GOOD}a: &a {wide}\nb: {wide}\nc: [{','.join(['*a'] * 90)}]\n"
    write(tmp_path, {"deep.yaml": GOOD + "x: " + "[" * 100000, "aliases.yaml": aliases, "z.yaml": BAD})
    done = run("lint", "--format", "json", cwd=tmp_path)
    assert done.returncode == 2
    assert "deep.yaml: its YAML nests deeper than the limit of 1000 levels" in done.stderr
    assert "aliases.yaml: its YAML aliases stand for more than the limit of 1000000" in done.stderr
    assert "huge.yaml: it is larger than the size limit of 256 MiB" in done.stderr
    assert {f["file"] for f in json.loads(done.stdout)["findings"]} == {"z.yaml"}
