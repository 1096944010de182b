"""Dependencies that are not in charts/: where they are looked for, and what their absence means."""

import io
import tarfile

import pytest
from support import report, run, write

USES_LIBRARY = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ include "common.name" . }}\n'
STANDS_ALONE = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\n"


def chart(name, version="1.0.0", needs=None, repository="oci://registry.example.com/charts"):
    text = f"apiVersion: v2\nname: {name}\nversion: {version}\n"
    if needs:
        text += f'dependencies:\n- {{name: {needs}, version: 2.x, repository: "{repository}"}}\n'
    return text


def library(folder, version, gives="fine", needs=None):
    return {
        f"{folder}/Chart.yaml": chart("common", version, needs) + "type: library\n",
        f"{folder}/templates/_name.tpl": f'{{{{ define "common.name" }}}}{gives}{{{{ end }}}}',
    }


@pytest.fixture
def repo(tmp_path):
    (tmp_path / "repo/.git").mkdir(parents=True)
    files = {"web/Chart.yaml": chart("web", needs="common"), "web/templates/a.yaml": USES_LIBRARY}
    return write(tmp_path / "repo", files)


def test_templates_that_cannot_render_are_exit_2_with_the_cure(repo):
    done = run("lint", "web", cwd=repo)
    assert done.returncode == 2
    assert "`common`: run `helm dependency build web`" in done.stderr


def test_a_subchart_that_goes_unchecked_is_said(repo):
    write(repo, {"web/templates/a.yaml": STANDS_ALONE})
    result = report("lint", "web", cwd=repo)
    assert (result["status"], result["findings"]) == (0, [])
    assert "the dependency `common` of web" in [entry["what"] for entry in result["unchecked"]]


def test_the_highest_version_in_the_range_stands_in(repo):
    write(repo, library("a", "2.1.0", "Old") | library("b", "2.10.0") | library("c", "3.0.0", "New"))
    result = report("lint", "web", cwd=repo)
    assert (result["status"], result["findings"]) == (0, [])
    assert any("`b` stands in" in entry["why"] for entry in result["unchecked"])
    assert run("render", "web", cwd=repo).returncode == 2


def test_a_packaged_chart_stands_in(repo):
    with tarfile.open(repo / "common-2.0.0.tgz", "w:gz") as archive:
        for name, text in library("common", "2.0.0").items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    assert run("lint", "web", cwd=repo).returncode == 0


@pytest.mark.parametrize(
    "files",
    [
        library("lib", "3.0.0"),
        library("wrapper", "2.0.0", needs="common"),
        library("broken", "2.0.0") | {"broken/values.yaml": "open: [\n"},
        library("../beside", "2.0.0"),
    ],
)
def test_what_does_not_stand_in(repo, files):
    write(repo, files)
    result = report("lint", "web", cwd=repo)
    assert (result["status"], result["findings"]) == (2, [])


def test_charts_that_need_each_other_end(repo):
    write(repo, library("lib", "2.0.0", needs="web") | {"web/Chart.yaml": chart("web", "2.0.0", "common")})
    assert run("lint", "web", cwd=repo).returncode == 0


@pytest.mark.parametrize(
    ("path", "rules"),
    [("../gone", ["missing-dependency"]), ("../submodule/lib", []), ("../../other/lib", [])],
)
def test_a_dead_path_is_an_error_only_where_that_is_certain(repo, path, rules):
    (repo / "submodule").mkdir()
    metadata = chart("web", needs="common", repository=f"file://{path}")
    write(repo, {"web/Chart.yaml": metadata, "web/templates/a.yaml": STANDS_ALONE})
    assert [f["rule"] for f in report("lint", "web", cwd=repo)["findings"]] == rules
