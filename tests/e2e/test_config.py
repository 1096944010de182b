""".preflight.yaml: what it sets, how it is found, and what it may not do."""

import json
import re

import jsonschema
import pytest
import yaml
from samples import NODE, broken, chart, commit, config_map, places
from support import ROOT, report, run, write

SCHEMA = json.loads((ROOT / "docs/preflight.schema.json").read_text())


def configure(folder, text, files):
    """Every config that these tests take for right must also satisfy the published schema."""
    jsonschema.validate(yaml.safe_load(f"version: 1\n{text}"), SCHEMA)
    return write(folder, {".preflight.yaml": f"version: 1\n{text}", **files})


def test_the_schema_and_the_program_know_the_same_keys():
    source = (ROOT / "src/cli/config/config.c").read_text()
    known = set(re.findall(r'_FIELD\(\s*"([a-z-]+)"', source))
    chart_keys = SCHEMA["properties"]["charts"]["items"]["properties"]
    assert known == {*SCHEMA["properties"], *chart_keys}


def test_it_is_found_upwards_but_not_above_the_repository(tmp_path):
    configure(tmp_path, "fail-on: never", {"a/b/x.yaml": broken()})
    assert run("lint", cwd=tmp_path / "a/b").returncode == 0
    assert run("lint", tmp_path / "a/b/x.yaml", cwd="/").returncode == 0
    assert run("lint", "--no-config", cwd=tmp_path).returncode == 1
    assert run("lint", "--fail-on", "error", cwd=tmp_path).returncode == 1
    commit(tmp_path / "a", {})
    assert run("lint", cwd=tmp_path / "a/b").returncode == 1
    assert run("lint", "--config", "../../.preflight.yaml", cwd=tmp_path / "a/b").returncode == 0


def test_exclude(tmp_path):
    folder = tmp_path / "odd [name]*"
    names = ["keep.yaml", "x/vendor/a.yaml", "old/a.yaml", "x/old/a.yaml", "x/a.gen.yaml"]
    files = {name: broken() for name in names} | chart("c") | chart("c/charts/sub", broken())
    configure(folder, "exclude: [vendor/, /old, '*.gen.yaml', c/charts]", files)

    # The subchart is not declared, which `helm-lint` says at the parent.
    found = report("lint", "--disable", "helm-lint", cwd=folder)["findings"]
    assert [f["file"] for f in found] == ["keep.yaml", "x/old/a.yaml"]
    assert run("lint", "old/a.yaml", cwd=folder).returncode == 1
    assert run("lint", "--changed-files", "old/a.yaml", cwd=folder).returncode == 0


def test_severities(tmp_path):
    text = config_map(extra="dta: {}\ndata: {a: b, a: c}\n")
    configure(tmp_path, "severity: {unknown-field: off, duplicate-key: error}", {"a.yaml": text})
    result = report("lint", cwd=tmp_path)
    assert [(f["rule"], f["severity"]) for f in result["findings"]] == [("duplicate-key", "error")]
    assert run("lint", "--disable", "duplicate-key", cwd=tmp_path).returncode == 0


def test_a_chart_is_checked_with_each_entrys_values_and_versions(tmp_path):
    template = config_map(
        extra="{{ if .Values.prod }}prod: 1{{ end }}\n"
        '{{ if semverCompare "<1.30-0" .Capabilities.KubeVersion.Version }}old: 1{{ end }}\n'
    )
    files = chart("charts/a", template, "prod: false") | chart("other", template, "prod: false")
    entries = """\
charts:
  - {path: charts/a, values: prod.yaml}
  - {path: charts/*, kube-versions: [1.29, 1.30]}
"""
    configure(tmp_path, entries, {**files, "prod.yaml": "prod: true"})
    result = report("lint", "--no-explore", cwd=tmp_path)
    assert [place[:2] for place in places(result)] == [
        ("charts/a/templates/map.yaml", 5),
        ("charts/a/templates/map.yaml", 6),
    ]
    assert result["summary"]["charts"] == 2
    assert "-f prod.yaml" in json.dumps(result["findings"][0]["notes"])
    assert len(report("lint", "--no-explore", "--kube-version", "1.31", cwd=tmp_path)["findings"]) == 1


def test_facts_serve_lint_and_check(tmp_path):
    plugin = (ROOT / "examples/zero-pods/device-plugin.yaml").read_text()
    configure(tmp_path, "facts: ci/nodes.yaml", {"ci/nodes.yaml": NODE, "app/ds.yaml": plugin})
    for command in ("lint", "check"):
        result = report(command, cwd=tmp_path / "app")
        assert (result["status"], result["placement"][0]["nodes"]) == (1, [])


def test_images_and_assume(tmp_path):
    image = "example.com/mirror/ascend-k8sdeviceplugin:v6.0.0"
    plugin = (ROOT / "examples/host-mount/npu-plugin.yaml").read_text()
    files = {"ds.yaml": plugin, "img/Dockerfile": f"FROM {image}\nRUN apt-get install -y systemd\n"}

    def rules(text):
        configure(tmp_path, text, files)
        return {
            f["rule"] for f in report("lint", "ds.yaml", cwd=tmp_path)["findings"] if f["severity"] != "note"
        }

    assert "vm-image-lacks-systemd" in rules("assume: vm")
    assert "vm-image-lacks-systemd" not in rules(f"assume: vm\nimages: {{'{image}': img/Dockerfile}}")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("version: 1\nexlude: [a]", r":2:1: .*`exlude`.*`exclude`"),
        ("version: 1\ncharts:\n- {path: ., valeus: []}", r":3:13: .*`valeus`.*`values`"),
        ("version: 1\ncharts:\n- {release: x}", r":3:3: .*`path`"),
        ("version: 1\ncharts:\n- {path: gone}", "`gone` does not exist"),
        ("version: 1\nseverity: {unknown-feild: off}", "did you mean `unknown-field`"),
        ("version: 1\nseverity: {unknown-field: loud}", "warning"),
        ("version: 1\ncharts: [{path: ., release: --post-renderer=x}]", "is not a name"),
        ("version: 1\nexclude:\n\t- a", ":3:1: .*tab"),
        ("version: 1\nkube-version: latest", "not a Kubernetes version"),
        ("version: 1\nexclude: {a: b}", r":2:10: .*list"),
        ("version: 1\nfacts: a\nfacts: b", "written twice"),
        ("version: 1\nexclude: [", ":[23]:"),
        ("version: 2\nnew-key: 1", "upgrade preflight"),
        ("exclude: [a]", "version: 1"),
    ],
)
def test_a_wrong_config_stops_the_run_and_names_its_line(tmp_path, text, said):
    write(tmp_path, {".preflight.yaml": text, "a.yaml": config_map()})
    done = run("lint", cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.startswith("preflight: .preflight.yaml:")
    assert re.search(said, done.stderr)


@pytest.mark.parametrize(
    "text",
    [
        "facts: ../private.yaml",
        "facts: OUTSIDE/private.yaml",
        "facts: link/private.yaml",
        "facts: .git/config",
        "rules: link",
        "crds: ..",
        "baseline: link/new.json",
        "charts: [{path: ., values: ../private.yaml}]",
        "images: {a: ../private.yaml}",
        "images: {a: 'oci:../x:tag'}",
        "images: {a: 'docker://registry.invalid/a'}",
        "images: {'a=../private.yaml': a.yaml}",
    ],
)
def test_a_config_stays_inside_its_folder(tmp_path, text):
    config = "version: 1\n" + text.replace("OUTSIDE", str(tmp_path))
    write(tmp_path, {"private.yaml": "private: words"})
    tree = commit(tmp_path / "tree", {".preflight.yaml": config, "a.yaml": config_map()})
    (tree / "link").symlink_to(tmp_path)
    done = run("lint", "--write-baseline", cwd=tree)
    assert done.returncode == 2
    assert re.search(r"\.preflight\.yaml:2:\d+: .*(outside|network|`=`)", done.stderr)
    assert "words" not in done.stdout + done.stderr


@pytest.mark.parametrize("name", [".preflight.yaml", ".preflight-baseline.json"])
def test_a_found_file_may_not_be_a_link_out_of_the_tree(tmp_path, name):
    write(tmp_path, {"private.yaml": "version: 1\nwords: []", "tree/a.yaml": config_map()})
    (tmp_path / "tree" / name).symlink_to("../private.yaml")
    done = run("lint", cwd=tmp_path / "tree")
    assert done.returncode == 2
    assert "leads out of its folder" in done.stderr and "words" not in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_it(tmp_path, encoding):
    config = "version: 1\r\nfail-on: never\r\n".encode(encoding)
    write(tmp_path, {".preflight.yaml": config, "a.yaml": broken()})
    assert run("lint", cwd=tmp_path).returncode == 0
