"""A tree from a stranger makes preflight open nothing outside it, run nothing and call no one."""

import ctypes
import gzip
import json
import os
import select
import socket

import pytest
from images import hardlink, symlink, tar
from samples import commit
from support import run, write

METADATA = "apiVersion: v2\nname: {}\nversion: 1.0.0\n"
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n"
TREE = {
    ".git/HEAD": "ref: refs/heads/main\n",
    "app/Chart.yaml": METADATA.format("app"),
    "app/templates/a.yaml": MAP
    + '{{ if .Values.a }}  a: {{ (.Files.Glob "**").AsConfig | quote }}{{ end }}\n',
    "plain/a.yaml": MAP,
    "image/Dockerfile": 'FROM ubuntu:22.04\nCOPY . /\nCMD ["/start"]\n',
}
LINKED_FILES = [
    *(
        f"app/{name}"
        for name in ("Chart.yaml", "Chart.lock", "requirements.yaml", "values.yaml", "values.schema.json")
    ),
    *(
        f"app/{name}"
        for name in (".helmignore", "README.md", "values-prod.yaml", "templates/b.yaml", "charts/a.tgz")
    ),
    *("app/crds/a.yaml", "app/ci/a-values.yaml", "plain/b.yaml", "plain/kustomization.yaml", ".gitignore"),
    *("image/Dockerfile", "image/.dockerignore", "image/start", "image/index.json", "image/oci-layout"),
]
LINKED_FOLDERS = [
    "app/charts",
    "app/charts/a",
    "app/ci",
    "app/crds",
    "app/examples",
    "app/templates/more",
    "plain/more",
]


@pytest.fixture
def lint(tmp_path):
    """Lints tmp_path/tree, and fails if that opens anything in tmp_path/private."""
    private = {name: METADATA.format("a") for name in ("Chart.yaml", "a.yaml", "a-values.yaml")}
    write(tmp_path / "private", {**private, "index.json": "{}", "oci-layout": "{}"})
    write(tmp_path / "tree", TREE)
    for name in ("git", "helm", "sh", "docker", "kubectl"):
        write(tmp_path / "bin", {name: f"#!/bin/sh\n: <{tmp_path}/private/a.yaml\n"})
        (tmp_path / "bin" / name).chmod(0o755)
    libc, on_open = ctypes.CDLL(None), 0x20
    watch = libc.inotify_init()
    assert libc.inotify_add_watch(watch, bytes(tmp_path / "private"), on_open) >= 0

    def lint_tree():
        for path in (".", "app", "image"):
            done = run(
                "lint", path, cwd=tmp_path / "tree", env={"PATH": str(tmp_path / "bin"), "HIDDEN": "canary"}
            )
            assert not select.select([watch], [], [], 0)[0], os.read(watch, 200)
            assert "canary" not in done.stdout + done.stderr

    yield lint_tree
    os.close(watch)


@pytest.mark.parametrize("name", LINKED_FILES + LINKED_FOLDERS)
def test_a_link_is_not_followed_out(tmp_path, lint, name):
    link = tmp_path / "tree" / name
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(tmp_path / "private" / ("a.yaml" if name in LINKED_FILES else ""))
    lint()


@pytest.mark.parametrize("scheme", ["", "file://", "http"])
def test_a_reference_is_not_followed_out(tmp_path, lint, scheme):
    with socket.create_server(("127.0.0.1", 0)) as server:
        host = f"127.0.0.1:{server.getsockname()[1]}"
        place = f"http://{host}" if scheme == "http" else f"{scheme}../../private"
        dependency = f"dependencies: [{{name: a, version: 1.0.0, repository: '{place}'}}]\n"
        files = {
            "app/Chart.yaml": METADATA.format("app") + dependency,
            "app/values.schema.json": json.dumps({"$ref": f"{place}/a.yaml"}),
            "app/templates/b.yaml": f'{{{{ .Files.Get "{place}/a.yaml" }}}}{{{{ .Files.Glob "{place}/*" }}}}',
            "app/templates/c.yaml": f'{{{{ dateInZone "2006" now "../../../..{tmp_path}/private/a.yaml" }}}}',
            "app/templates/d.yaml": '{{ fail (env "HIDDEN") }}',
            "plain/kustomization.yaml": f"resources: ['{place}']\npatches: [{{path: '{place}/a.yaml'}}]\n",
            "image/Dockerfile": f'FROM {host}/a\nADD {place}/a.yaml /start\nUSER $HIDDEN\nCMD ["/start"]\n',
        }
        write(tmp_path / "tree", files)
        lint()
        assert not select.select([server], [], [], 0)[0]


# What the config says, and the link that it would lead through.
CONFIGURED = {
    "values": ("charts: [{path: app, values: [given]}]", "given"),
    "baseline": ("baseline: given", "given"),
    "facts": ("facts: [given]", "given"),
    "a pack": ("rules: [given]", "given/a.yaml"),
    "image knowledge": ("rules: [given]", "given/images/a.yaml"),
    "a folder of image knowledge": ("rules: [given]", "given/images/"),
    "a CRD": ("crds: [given]", "given/a.yaml"),
    "a Dockerfile": ("images: {'ubuntu:22.04': given}", "given"),
    "a layout": ("images: {'ubuntu:22.04': 'oci:given'}", "given/index.json"),
    "a file named like a layout": ("images: {'ubuntu:22.04': 'oci:given'}", "oci:given"),
    "a file named like a tag": ("images: {'ubuntu:22.04': 'oci:given:v1'}", "given:v1/"),
}


@pytest.mark.parametrize(("setting", "name"), CONFIGURED.values(), ids=CONFIGURED)
def test_the_config_leads_through_no_link(tmp_path, lint, setting, name):
    link = write(tmp_path / "tree", {".preflight.yaml": f"version: 1\n{setting}\n"}) / name
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(tmp_path / "private" / ("" if name.endswith("/") else "a.yaml"))
    lint()


def test_links_in_a_packaged_dependency(tmp_path, lint):
    target = str(tmp_path / "private/a.yaml")
    entries = {"a/Chart.yaml": METADATA.format("a").encode(), "a/values.yaml": symlink(target)}
    entries |= {"a/templates/a.yaml": hardlink(target), "a/charts/b": symlink(str(tmp_path / "private"))}
    write(tmp_path / "tree", {"app/charts/a.tgz": gzip.compress(tar(entries))})
    lint()


def test_a_build_context_is_not_left(tmp_path, lint):
    copies = 'FROM ubuntu:22.04\nCOPY ../../private/a.yaml /b\nCOPY out/a.yaml /start\nCMD ["/start"]\n'
    write(tmp_path / "tree", {"image/Dockerfile": copies})
    (tmp_path / "tree/image/out").symlink_to(tmp_path / "private")
    lint()


def test_a_kustomization_above_the_repository_is_not_read(tmp_path):
    files = {"tree/.git/HEAD": "", "tree/a.yaml": MAP, "kustomization.yaml": "[" * 2000}
    assert run("lint", "tree", cwd=write(tmp_path, files)).returncode == 0


def test_git_does_not_take_a_folder_of_the_tree_for_the_repository(tmp_path):
    """Git would obey that folder's config, which can name programs."""
    config = "[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\n"
    files = {"HEAD": "ref: refs/heads/a\n", "objects/a": "", "refs/a": "", "config": config, "a.yaml": MAP}
    commit(tmp_path, {f"app/{name}": text for name, text in files.items()})
    assert run("lint", "app", "--changed-since", "HEAD", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    "files",
    [
        {
            "Chart.yaml": METADATA.format("a"),
            "templates/a.yaml": '{{ fail (print "got " (.Files.Get ".git/config")) }}',
        },
        {"Dockerfile": 'FROM scratch\nCOPY .git/config /r\nCMD ["/r"]\n'},
        {".preflight.yaml": "version: 1\nrules: [.git]\n", "a.yaml": MAP},
        {".preflight.yaml": "version: 1\nbaseline: .git/new\n", "a.yaml": MAP + "  a: 1\n"},
    ],
)
def test_the_git_folder_is_no_part_of_the_tree(tmp_path, files):
    private = {"config": "#!/canary\n", "canary.yaml": "a: 1\n"}
    (write(tmp_path / ".git", private) / "config").chmod(0o755)
    for flags in ([], ["--write-baseline"]):
        done = run("lint", *flags, cwd=write(tmp_path, files))
        assert "canary" not in done.stdout + done.stderr
    assert set(os.listdir(tmp_path / ".git")) == set(private)


@pytest.mark.parametrize(
    ("link", "target"), [("out", "../private/kept"), ("out", ".git/HEAD"), ("dir", "../private")]
)
def test_a_report_is_not_written_through_a_link(tmp_path, link, target):
    write(tmp_path, {"private/kept": "mine"})
    tree = write(tmp_path / "tree", TREE)
    (tree / link).symlink_to(target)
    done = run("lint", "plain", "--output", "out" if link == "out" else "dir/kept", cwd=tree)
    assert done.returncode == 2 and "a link leads out of the tree" in done.stderr
    assert (tmp_path / "private/kept").read_text() == "mine"
    assert (tree / ".git/HEAD").read_text() == TREE[".git/HEAD"]


def test_a_report_may_go_through_a_link_inside_the_tree_or_to_a_named_place(tmp_path):
    tree = write(tmp_path / "tree", TREE)
    (tree / "link").symlink_to("plain")
    for output in ("link/out.json", "../out.json"):
        assert run("lint", "plain", "--output", output, cwd=tree).returncode == 0
        assert json.loads((tree / output).read_text())["findings"] == []


def test_a_hook_passes_over_a_link_to_a_folder_outside(tmp_path):
    broken = MAP + "  canary: a\n   b: c\n"
    write(tmp_path / "private", {"a.yaml": broken})
    tree = write(tmp_path / "tree", TREE)
    (tree / "link").symlink_to("../private")
    done = run("lint", "--changed-files", "--fix", "link", "link/a.yaml", cwd=tree)
    assert done.returncode == 0 and "canary" not in done.stdout
    assert (tmp_path / "private/a.yaml").read_text() == broken
