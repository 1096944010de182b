"""--changed-since and --shard, and the CI scripts that use them."""

import json
import os
import subprocess

import pytest
import yaml
from samples import broken, chart, commit, crd, git
from support import PREFLIGHT, ROOT, environment, report, run, write


def depends_on(name):
    return f"dependencies:\n- {{name: {name}, version: 1.0.0, repository: 'file://../{name}'}}\n"


@pytest.fixture
def repository(tmp_path):
    """Everything is broken, so the findings show what was checked. app needs base needs lib."""
    return commit(
        tmp_path,
        {
            **chart("app", broken("app"), metadata=depends_on("base")),
            **chart("base", broken("base"), metadata=depends_on("lib")),
            **chart("lib", broken("lib")),
            **chart("other", broken("other")),
            "other/templates/extra.txt": "",
            "plain/a.yaml": broken("a"),
            "plain/b.yaml": broken("b"),
            "env/prod": "a: 1",
            ".preflight.yaml": "version: 1\ncharts: [{path: other, values: env/prod}]",
        },
    )


def changed(folder, ref="HEAD"):
    result = report("lint", "--changed-since", ref, "--disable", "unused-value", cwd=folder)
    assert result["status"] == (1 if result["findings"] else 0)
    return {f["object"].split("/")[1] for f in result["findings"]}, result["summary"]["charts"]


@pytest.mark.parametrize(
    ("path", "found", "charts"),
    [
        ("README.md", set(), 0),
        ("other/values.yaml", {"other"}, 1),
        ("other/templates/_new é.tpl", {"other"}, 1),
        ("env/prod", {"other"}, 1),
        ("lib/values.yaml", {"app", "base", "lib"}, 3),
        ("plain/b.yaml", {"b"}, 0),
        (".preflight.yaml", {"app", "base", "lib", "other", "a", "b"}, 4),
    ],
)
def test_what_a_change_reaches(repository, path, found, charts):
    with open(repository / path, "a") as file:
        file.write("\n# changed\n")
    assert changed(repository) == (found, charts)


def test_a_deleted_file_is_a_change(repository):
    (repository / "other/templates/extra.txt").unlink()
    assert changed(repository) == ({"other"}, 1)
    assert changed(repository / "other") == ({"other"}, 1)


@pytest.mark.parametrize("source", ["img/recipe", "img/recipe:final"])
def test_a_changed_image_source_reaches_everything(repository, source):
    commit(repository, {"img/recipe": "FROM debian AS final\n"})
    write(repository, {"img/recipe": "FROM alpine AS final\n"})
    result = report("lint", "--changed-since", "HEAD", "--image", f"app={source}", cwd=repository)
    assert result["summary"]["charts"] == 4


def test_the_other_branchs_commits_are_not_ours(repository):
    git(repository, "branch", "topic")
    commit(repository, {"lib/values.yaml": "# on main"})
    git(repository, "checkout", "-q", "topic")
    commit(repository, {"other/values.yaml": "# on the branch"})
    assert changed(repository, "main") == ({"other"}, 1)


@pytest.mark.parametrize("ref", ["nowhere", "--output=written"])
def test_an_unknown_ref_is_a_failure(repository, ref):
    done = run("lint", f"--changed-since={ref}", cwd=repository)
    assert done.returncode == 2 and "does not know this ref" in done.stderr
    assert git(repository, "status", "--porcelain") == ""


def test_outside_a_repository_is_a_failure(tmp_path):
    write(tmp_path, {"a.yaml": broken()})
    done = run("lint", "--changed-since", "main", cwd=tmp_path, env={"LC_ALL": "C"})
    assert done.returncode == 2 and "not a git repository" in done.stderr


@pytest.mark.parametrize("count", [2, 7])
def test_the_shards_together_equal_one_run(repository, count):
    whole = report("lint", cwd=repository)
    shards = [report("lint", "--shard", f"{i + 1}/{count}", cwd=repository) for i in range(count)]
    assert {shard["status"] for shard in shards} <= {0, 1}
    for key in ("findings", "unchecked"):
        together = {json.dumps(item) for shard in shards for item in shard[key]}
        assert together == {json.dumps(item) for item in whole[key]}
    assert sum(shard["summary"]["charts"] for shard in shards) == 4


def test_a_hook_sees_a_manifest_beside_the_others(tmp_path):
    """Alone, the monitor would lack its CRD."""
    definition = crd(
        "PodMonitor",
        "monitoring.coreos.com",
        {"type": "object", "x-kubernetes-preserve-unknown-fields": True},
    )
    monitor = (ROOT / "examples/missing-crd/monitor.yaml").read_text()
    files = {"crds/a.yaml": definition, "app/monitor.yaml": monitor, "old.yaml": broken()}
    commit(tmp_path, {**files, "ignored.yaml": broken("b"), ".gitignore": "ignored.yaml"})
    result = report("lint", "--changed-files", "app/monitor.yaml", "ignored.yaml", cwd=tmp_path)
    assert [f["file"] for f in result["findings"]] == ["ignored.yaml"]


def shell(script, folder, variables):
    path = f"{os.path.dirname(PREFLIGHT)}:{os.environ['PATH']}"
    env = environment({"PATH": path, "PREFLIGHT": PREFLIGHT, **variables})
    return subprocess.run(["sh", "-ec", script], cwd=folder, env=env, capture_output=True, text=True)


def run_action(folder, **inputs):
    """Runs the action's last step as the runner would."""
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    step = action["runs"]["steps"][-1]
    variables = {"GITHUB_ACTION_PATH": str(ROOT)}
    for variable, expression in step["env"].items():
        name = expression.removeprefix("${{ inputs.").removesuffix(" }}")
        variables[variable] = inputs.get(name.replace("-", "_"), action["inputs"][name]["default"])
    return shell(step["run"], folder, variables)


def test_the_github_action(repository):
    write(repository, {"with space/c.yaml": broken("c")})
    done = run_action(repository, paths="with space\nplain/a.yaml\n", args="-n ns -j 1")
    assert done.returncode == 1
    assert [line.split(",")[0] for line in done.stdout.splitlines() if line.startswith("::")] == [
        "::error file=plain/a.yaml",
        "::error file=with space/c.yaml",
    ]
    done = run_action(repository, changed_since="HEAD", shard="1/1", fail_on="never", sarif="out")
    assert done.returncode == 0
    assert len(json.loads((repository / "out").read_text())["runs"][0]["results"]) == 1


def test_the_gitlab_job(repository):
    job = yaml.safe_load((ROOT / "integrations/gitlab/preflight.gitlab-ci.yml").read_text())["preflight"]

    def issues(**variables):
        assert shell("\n".join(job["script"]), repository, variables).returncode == 1
        return json.loads((repository / job["artifacts"]["reports"]["codequality"]).read_text())

    everything = issues()
    assert 0 < len(issues(CI_NODE_INDEX="2", CI_NODE_TOTAL="2")) < len(everything)
    base = git(repository, "rev-parse", "HEAD")
    commit(repository, {"plain/c.yaml": broken("c")})
    assert [i["location"]["path"] for i in issues(CI_MERGE_REQUEST_DIFF_BASE_SHA=base)] == ["plain/c.yaml"]
