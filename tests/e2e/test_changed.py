"""A run on what changed fails whenever the change makes the full run fail, and shows no old fault."""

import os
import random

import pytest
from samples import broken, chart, chart_yaml, commit, config_map, crd, document, git
from support import report, run, write


def sized(kind):
    return crd("Widget", "example.com", {"type": "object", "properties": {"size": {"type": kind}}})


def helper(name, text):
    return '{{- define "' + name + '" }}' + text + "{{ end }}"


def named_by(expression):
    return config_map("{{ " + expression + " }}")


PATCH = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 2}\n"
LOCAL_LIB = "dependencies:\n- {name: lib, version: 1.0.0, repository: 'file://../lib'}\n"
REMOTE_KIT = "dependencies:\n- {name: kit, version: 1.0.0, repository: 'https://charts.invalid'}\n"
CONFIG = "version: 1\nexclude: [attic]\ncrds: [schemas]\ncharts: [{path: charts/web, values: env/prod}]\n"

# Sound as a whole, and nearly every file is there for the sake of another.
SOUND = {
    ".preflight.yaml": CONFIG,
    "attic/old.yaml": broken(),
    "env/prod": "name: prod\n",
    "schemas/gadget.yaml": crd(
        "Gadget", "example.com", {"type": "object", "properties": {"a": {"type": "string"}}}
    ),
    "k/gadget.yaml": document("example.com/v1", "Gadget", "g", spec={"a": "b"}),
    "k/crd.yaml": sized("integer"),
    "k/widget.yaml": document("example.com/v1", "Widget", "w", spec={"size": 3}),
    "overlay/kustomization.yaml": "resources: [https://example.invalid/base]\npatches: [{path: replicas.yaml}]\n",
    "overlay/replicas.yaml": PATCH,
    "svc/Dockerfile": 'FROM alpine:3.20\nCOPY run.sh /run.sh\nCOPY conf /etc/conf\nENTRYPOINT ["/run.sh"]\n',
    "svc/run.sh": "#!/bin/sh\n",
    "svc/conf/a.conf": "a\n",
    "charts/lib/Chart.yaml": chart_yaml("lib", "type: library\n"),
    "charts/lib/templates/_h.tpl": helper("lib.name", "good"),
    "shared/kit/Chart.yaml": chart_yaml("kit", "type: library\n"),
    "shared/kit/templates/_h.tpl": helper("kit.name", "good"),
    "shared/name.tpl": helper("shared.name", "good"),
    "shared/test-values": "name: tested\n",
    **chart("charts/app", named_by('include "lib.name" .'), metadata=LOCAL_LIB),
    **chart("charts/kitted", named_by('include "kit.name" .'), metadata=REMOTE_KIT),
    **chart("charts/linked", named_by('include "shared.name" .')),
    **chart("charts/web", named_by(".Values.name"), "name: web\n"),
    "charts/web/.helmignore": "ci/\n",
    "charts/web/tests/fixture.yaml": broken("fixture"),
    "README.md": "",
}
LINKS = {
    "charts/linked/templates/_name.tpl": "../../../shared/name.tpl",
    "charts/web/ci/test-values.yaml": "../../../shared/test-values",
}


def put(path, text):
    return lambda folder: write(folder, {path: text})


def remove(path):
    return lambda folder: git(folder, "rm", "-rqf", "--ignore-unmatch", path)


def make_plain(path):
    return lambda folder: (folder / path).exists() and (folder / path).chmod(0o644)


BREAKING = {
    "a CRD": put("k/crd.yaml", sized("string")),
    "a CRD of the config": put(
        "schemas/gadget.yaml",
        crd("Gadget", "example.com", {"type": "object", "properties": {"a": {"type": "integer"}}}),
    ),
    "a library": put("charts/lib/templates/_h.tpl", helper("lib.name", "Bad_")),
    "a library's last template": remove("charts/lib/templates"),
    "a linked template": put("shared/name.tpl", helper("shared.name", "Bad_")),
    "a link's target, deleted": remove("shared/name.tpl"),
    "linked test values": put("shared/test-values", "name: Bad_\n"),
    "values of the config": put("env/prod", "name: Bad_\n"),
    "values of the config, deleted": remove("env/prod"),
    "the config": put(".preflight.yaml", "version: 1\n"),
    "the config, deleted": remove(".preflight.yaml"),
    "a Chart.yaml, deleted": remove("charts/web/Chart.yaml"),
    "a script's mode": make_plain("svc/run.sh"),
    "a script, deleted": remove("svc/run.sh"),
    "a new .dockerignore": put("svc/.dockerignore", "run.sh\n"),
    "a kustomization": put("overlay/kustomization.yaml", "resources: [replicas.yaml]\n"),
    "a kustomization, deleted": remove("overlay/kustomization.yaml"),
    "a whole library": remove("charts/lib"),
    "a library found by name": put("shared/kit/templates/_h.tpl", helper("kit.name", "Bad_")),
    "its version": put(
        "shared/kit/Chart.yaml", chart_yaml("kit", "type: library\n").replace("1.0.0", "2.0.0")
    ),
    "that library, deleted": remove("shared/kit"),
    "its name": put("shared/kit/Chart.yaml", chart_yaml("box", "type: library\n")),
}


def start(folder, more=None):
    write(folder, {**SOUND, **(more or {})})
    (folder / "svc/run.sh").chmod(0o755)
    for path, target in LINKS.items():
        (folder / path).parent.mkdir(exist_ok=True)
        os.symlink(target, folder / path)
    return commit(folder, {})


def problems(result):
    found = {(f["file"], f["line"], f["rule"], f["severity"]) for f in result["findings"]}
    return found | {(failure["what"], failure["why"]) for failure in result["failures"]}


def runs_on_the_change(folder, *args):
    """As CI makes it, and as pre-commit does, which names no deleted file."""
    git(folder, "add", "-A")
    named = git(folder, "diff", "--cached", "--name-only", "--no-renames", "--diff-filter=d").splitlines()
    return [
        report("lint", *args, *flags, cwd=folder)
        for flags in (["--changed-since", "HEAD"], ["--changed-files", *named])
    ]


@pytest.mark.parametrize("change", BREAKING)
def test_a_change_that_breaks_another_file(tmp_path, change):
    start(tmp_path)
    before = problems(report("lint", cwd=tmp_path))
    BREAKING[change](tmp_path)
    new = problems(report("lint", cwd=tmp_path)) - before
    assert new
    for result in runs_on_the_change(tmp_path):
        assert new <= problems(result)


def random_change(rng, folder):
    files = [path for path in git(folder, "ls-files").splitlines() if (folder / path).is_file()]
    path, other = rng.sample(files, 2)
    text = (folder / path).read_text()
    lines = text.splitlines(keepends=True) or [""]
    del lines[rng.randrange(len(lines))]
    elsewhere = os.path.join(os.path.dirname(other), os.path.basename(path))
    changes = [
        remove(path),
        remove(os.path.dirname(path) or path),
        put(path, "".join(lines)),
        put(path, text + "\n# a comment\n"),
        put(path, (folder / other).read_text()),
        put(elsewhere, text),
        rng.choice(list(BREAKING.values())),
    ]
    rng.choice(changes)(folder)


@pytest.mark.parametrize("seed", range(8))
def test_whatever_a_change_adds_to_the_full_run_is_reported(tmp_path, seed):
    rng = random.Random(seed)
    start(tmp_path, {"k/old.yaml": broken("old")})
    before = problems(report("lint", cwd=tmp_path))
    for _ in range(6):
        for _ in range(rng.randint(1, 3)):
            random_change(rng, tmp_path)
        after = problems(report("lint", cwd=tmp_path))
        for result in runs_on_the_change(tmp_path):
            assert after - before <= problems(result) <= after, git(tmp_path, "status", "--short")
        git(tmp_path, "reset", "-q", "--hard")


@pytest.mark.parametrize(
    ("change", "charts"),
    [
        (put("README.md", "new"), 0),
        (put("svc/main.go", "package main"), 0),
        (put("k/new.yaml", config_map("new")), 0),
        (put("k/crd.yaml", sized("number")), 0),
        (remove("k/gadget.yaml"), 0),
        (put("charts/app/values.yaml", "# new"), 1),
        (put("charts/web/Chart.yaml", chart_yaml("web").replace("1.0.0", "1.0.1")), 1),
        (put("charts/lib/values.yaml", "# new"), 2),
    ],
)
def test_a_harmless_change_meets_no_old_fault_and_no_other_chart(tmp_path, change, charts):
    twice = {"k/twice.yaml": config_map("twice") + "---\n" + config_map("twice", "data: {a: b}\n")}
    start(tmp_path, {"k/old.yaml": broken("old"), **twice, **chart("charts/old", broken())})
    change(tmp_path)
    for result in runs_on_the_change(tmp_path):
        assert (problems(result), result["summary"]["charts"]) == (set(), charts)


def test_a_hook_that_is_given_a_committed_change(tmp_path):
    commit(start(tmp_path), {"k/crd.yaml": sized("string")})
    assert run("lint", "--changed-files", "k/crd.yaml", cwd=tmp_path).returncode == 1


def test_a_script_of_an_image_that_a_pod_runs(tmp_path):
    container = {"name": "a", "image": "svc:1", "command": ["/tool"]}
    files = {
        "svc/Dockerfile": "FROM alpine:3.20\nCOPY tool /tool\n",
        "svc/tool": "#!/bin/sh\n",
        ".preflight.yaml": "version: 1\nimages: {'svc:1': svc/Dockerfile}\n",
        **chart("c", document("v1", "Pod", "a", spec={"containers": [container]})),
    }
    (write(tmp_path, files) / "svc/tool").chmod(0o755)
    commit(tmp_path, {})
    assert run("lint", cwd=tmp_path).returncode == 0
    (tmp_path / "svc/tool").chmod(0o644)
    assert [result["status"] for result in runs_on_the_change(tmp_path)] == [1, 1]


def test_a_folder_goes_with_its_last_file(tmp_path):
    commit(tmp_path, {"Dockerfile": "FROM alpine:3.20\nCOPY conf /etc/conf\n", "conf/sub/a": ""})
    git(tmp_path, "rm", "-q", "conf/sub/a")
    assert [result["status"] for result in runs_on_the_change(tmp_path, "--build-context", ".")] == [1, 1]


def test_a_deleted_patch_is_missed_by_its_kustomization(tmp_path):
    labels = {"a": "b"}
    pod = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "web"}]}}
    base = document(
        "apps/v1", "Deployment", "web", spec={"selector": {"matchLabels": labels}, "template": pod}
    )
    kustomization = "resources: [web.yaml]\npatches: [{path: more.yaml}]\n"
    commit(
        tmp_path,
        {"web.yaml": base, "more.yaml": PATCH, "kustomization.yaml": kustomization, "old.yaml": broken()},
    )
    git(tmp_path, "rm", "-q", "more.yaml")
    for result in runs_on_the_change(tmp_path):
        assert [f["file"] for f in result["findings"]] == ["kustomization.yaml"]


NO_IMAGE = PATCH.replace(
    "{replicas: 2}",
    "{selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c}]}}}",
)
WHOLE = NO_IMAGE.replace("name: c", "name: c, image: x")
COMPLETED = {
    "base/kustomization.yaml": "resources: [web.yaml]\n",
    "base/web.yaml": NO_IMAGE,
    "prod/kustomization.yaml": "resources: [../base]\npatches: [{path: image.yaml}]\n",
    "prod/image.yaml": WHOLE,
}
WIDGETS = {"prod/kustomization.yaml": "resources: [w.yaml]\n", "prod/w.yaml": SOUND["k/widget.yaml"]}
FLUX_SOURCE = document("source.toolkit.fluxcd.io/v1", "GitRepository", "r", spec={"url": "https://a.invalid"})
FLUX_SPEC = {
    "path": "./apps",
    "sourceRef": {"kind": "GitRepository", "name": "r"},
    "patches": [{"patch": WHOLE}],
}
DEPLOYED = {
    "flux/source.yaml": FLUX_SOURCE,
    "flux/apps.yaml": document("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "k", spec=FLUX_SPEC),
    "apps/web.yaml": NO_IMAGE,
}
FILLED_IN = {
    "hack/up.sh": "sed s/sometimes/Always/ k/web.yaml\n",
    "k/web.yaml": WHOLE.replace("image: x", "image: x, imagePullPolicy: sometimes"),
}


FROM_AFAR = {
    "an overlay's CRD": (
        {**WIDGETS, "k/crd.yaml": sized("integer")},
        put("k/crd.yaml", sized("string")),
    ),
    "a new CRD": (WIDGETS, put("k/crd.yaml", sized("string"))),
    "a CRD in JSON": (WIDGETS, put("k/crd.json", sized("string").strip("-\n"))),
    "a CRD's other copy": (
        {**WIDGETS, "a/c.yaml": sized("integer"), "b/c.yaml": sized("string")},
        remove("a"),
    ),
    "the overlay, deleted": (COMPLETED, remove("prod")),
    "the overlay's base": (COMPLETED, put("prod/kustomization.yaml", "resources: [image.yaml]\n")),
    "what deployed it": (DEPLOYED, remove("flux/apps.yaml")),
    "the script": (FILLED_IN, put("hack/up.sh", "cat k/web.yaml\n")),
    "the program": ({"main.go": "//go:embed k/web.yaml\n", "k/web.yaml": NO_IMAGE}, remove("main.go")),
}


@pytest.mark.parametrize("case", FROM_AFAR)
def test_a_change_to_what_the_repository_provided(tmp_path, case):
    files, change = FROM_AFAR[case]
    commit(tmp_path, files)
    assert report("lint", cwd=tmp_path)["status"] == 0
    change(tmp_path)
    results = [report("lint", cwd=tmp_path), *runs_on_the_change(tmp_path)]
    assert [result["status"] for result in results] == [1, 1, 1]


def selecting(label):
    pod = f"spec: {{nodeSelector: {{{label}: 'true'}}, containers"
    workload = WHOLE.replace("Deployment", "DaemonSet").replace("spec: {containers", pod)
    return {"prod/kustomization.yaml": "resources: [agent.yaml]\n", "prod/agent.yaml": workload}


LABELLER = "image: nvcr.io/nvidia/gpu-feature-discovery:v0.8.2\n"
NODE_EDITOR = "rules:\n- resources: [nodes]\n  verbs: [patch]\n"
LABELLERS = {
    "an image": ({**selecting("nvidia.com/mig.capable"), "else/a.yaml": LABELLER}, "else/a.yaml"),
    "a role": (
        {
            **selecting("example.com/ready"),
            "main.go": 'key = "example.com/ready"',
            "else/a.yaml": NODE_EDITOR,
        },
        "else/a.yaml",
    ),
    "a script": (
        {**selecting("example.com/ready"), "a.sh": "kubectl label node n example.com/ready=true"},
        "a.sh",
    ),
}


@pytest.mark.parametrize("case", LABELLERS)
def test_a_change_that_takes_away_what_sets_a_label(tmp_path, case):
    files, provider = LABELLERS[case]
    commit(tmp_path, files)
    assert report("lint", cwd=tmp_path)["findings"] == []
    write(tmp_path, {provider: "\n"})
    for result in runs_on_the_change(tmp_path):
        assert [f["rule"] for f in result["findings"]] == ["daemonset-zero-pods"]


def test_the_loss_of_another_image_shows_no_old_fault(tmp_path):
    commit(tmp_path, {**selecting("nvidia.com/mig.capable"), "else/a.yaml": "image: example.com/a:1\n"})
    write(tmp_path, {"else/a.yaml": "\n"})
    assert [result["findings"] for result in runs_on_the_change(tmp_path)] == [[], []]


def test_another_script_shows_no_old_fault(tmp_path):
    commit(tmp_path, {**FILLED_IN, "k/old.yaml": broken("old"), "hack/b.sh": "sed s/other/x/\n"})
    write(tmp_path, {"hack/b.sh": "echo done\n"})
    assert [result["status"] for result in runs_on_the_change(tmp_path)] == [0, 0]


def test_a_change_too_large_to_recall_checks_everything(tmp_path):
    commit(tmp_path, COMPLETED)
    write(tmp_path, {f"a/{number}.sh": "" for number in range(500)})
    remove("prod")(tmp_path)
    assert report("lint", "--changed-since", "HEAD", cwd=tmp_path)["status"] == 1


def test_an_application_that_stops_giving_a_value(tmp_path):
    application = (
        "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: web}\n"
        "spec:\n  source:\n    path: charts/web\n    helm:\n      values: |\n        site: {name: a}\n"
    )
    commit(tmp_path, {**chart("charts/web", named_by(".Values.site.name")), **chart("root", application)})
    assert report("lint", cwd=tmp_path)["status"] == 0
    write(tmp_path, chart("root", application.replace("site:", "zone:")))
    assert [result["status"] for result in runs_on_the_change(tmp_path)] == [1, 1]
