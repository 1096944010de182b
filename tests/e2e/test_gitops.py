"""Repositories that Flux or Argo CD deploys."""

import json
import subprocess

import pytest
from chart_servers import own_home, registry, repository  # noqa: F401
from images import server
from samples import crd
from support import report, run, write

DEPLOYMENT = """apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: %s
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: "example.test/web:1"}]
"""
CHART = {
    "charts/web/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
    "charts/web/values.yaml": "replicas: 1\nstrict: false\nhost: ''\n",
    "charts/web/templates/d.yaml": DEPLOYMENT % "{{ .Values.replicas }}"
    + '{{ if .Values.strict }}# {{ required "give a host" .Values.host }}{{ end }}\n',
}


def flux(kind, name, spec):
    group = {"HelmRelease": "helm", "Kustomization": "kustomize"}.get(kind, "source")
    version = "v2" if kind == "HelmRelease" else "v1"
    head = f"apiVersion: {group}.toolkit.fluxcd.io/{version}\nkind: {kind}\n"
    return f"---\n{head}metadata: {{name: {name}, namespace: flux-system}}\nspec:\n{spec}\n"


SOURCE = "sourceRef: {kind: GitRepository, name: flux-system}"


def release(more, chart=""):
    return flux("HelmRelease", "web", f"  chart: {{spec: {{chart: ./charts/web, {SOURCE}{chart}}}}}\n{more}")


def kustomization(name, path, more=""):
    return flux("Kustomization", name, f"  {SOURCE}\n  path: {path}\n{more}")


def application(source):
    head = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: web}\n"
    return f"---\n{head}spec:\n{source}\n"


def argo(helm, path="charts/web", url="https://git.example.test/us/deploy"):
    return application(f"  source:\n    repoURL: {url}\n    path: {path}\n    helm:\n      {helm}")


def config_map(data, kind="ConfigMap", field="data"):
    return f"---\napiVersion: v1\nkind: {kind}\nmetadata: {{name: set, namespace: flux-system}}\n{field}:\n{data}\n"


def lint(folder, files, *args):
    """Each finding as its rule and its line's text. A line that should have one says `# here`."""
    result = report("lint", *args, cwd=write(folder, files))
    found = [f for f in result["findings"] if f["severity"] != "note"]
    lines = [(folder / f["file"]).read_text().splitlines()[f["line"] - 1] for f in found]
    assert all("# here" in line for line in lines), found
    return [f"{f['severity']} {f['rule']}" for f in found], json.dumps(result["unchecked"])


WRONG, UNUSED = "error wrong-type", "warning unused-value"
FROM = "  valuesFrom: [{kind: ConfigMap, name: set%s}]"
PATCH = """  postRenderers:
  - kustomize:
      patches:
      - target: {kind: Deployment}
        patch: |
          - {op: replace, path: /spec/replicas, value: %s} # here"""
SOURCES = """  sources:
  - {repoURL: "https://git.example.test/us/deploy", ref: own}
  - repoURL: https://git.example.test/us/deploy
    path: charts/web
    helm: {valueFiles: [%s]} %s"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (release("  values: {replicas: 2}"), []),
        (release("  values:\n    replicas: two # here"), [WRONG]),
        (release("  values:\n    replcas: 2 # here"), [UNUSED]),
        (release("  values: {strict: true}").replace("}}}", "}}} # here"), ["error template-error"]),
        (release("  values: {strict: true}\n  valuesFrom: [{kind: Secret, name: elsewhere}]"), []),
        (release("  values: {replicas: '${COUNT}'}"), []),
        (release(FROM % "") + config_map("  values.yaml: |\n    host: a\n    replicas: two # here"), [WRONG]),
        (release(FROM % "" + "\n  values: {replicas: 2}") + config_map("  values.yaml: 'replicas: two'"), []),
        (
            release(FROM % ", valuesKey: count, targetPath: replicas") + config_map("  count: two # here"),
            [WRONG],
        ),
        (release(FROM % "" + " # here") + config_map("  other: a"), ["error missing-source"]),
        (release("", ", valuesFiles: [charts/web/values.yaml, prod.yaml]"), [WRONG]),
        (release(PATCH % "two"), [WRONG]),
        (release("  values: {replicas: two}\n" + PATCH % "2"), []),
        (argo("valuesObject:\n        replicas: two # here"), [WRONG]),
        (argo("values: |\n        host: a\n        replcas: 2 # here"), [UNUSED]),
        (argo("values: |\n        host: a\n         replicas: 2 # here"), ["error yaml-syntax"]),
        (argo("parameters:\n      - {name: replicas, value: two} # here"), [WRONG]),
        (argo("parameters: [{name: replicas, value: '2'}]\n      valueFiles: [/prod.yaml]"), []),
        (argo("valueFiles: [../../prod.yaml]"), [WRONG]),
        (argo("valueFiles: [gone.yaml] # here"), ["error missing-path"]),
        (argo("valueFiles: [gone.yaml]\n      ignoreMissingValueFiles: true"), []),
        (application(SOURCES % ("$own/prod.yaml", "")), [WRONG]),
        (application(SOURCES % ("$onw/prod.yaml", "# here")), ["error missing-path"]),
    ],
)
def test_values_reach_the_chart_and_findings_lead_back(tmp_path, text, expected):
    files = {**CHART, "release.yaml": text, "prod.yaml": "replicas: two # here\n"}
    assert lint(tmp_path, files, "--no-explore")[0] == expected


def test_an_overlay_completes_a_release(tmp_path):
    files = {
        **CHART,
        "base/kustomization.yaml": "resources: [web.yaml]\n",
        "base/web.yaml": release("  values: {strict: true}"),
        "prod/kustomization.yaml": "resources: [../base]\npatches: [{path: web.yaml}]\n",
        "prod/web.yaml": flux("HelmRelease", "web", "  values:\n    host: a\n    replicas: two # here"),
    }
    assert lint(tmp_path, files, "--no-explore")[0] == [WRONG]


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("  postBuild: {substitute: {COUNT: '2'}}", []),
        ("  postBuild:\n    substitute:\n      COUNT: two # here", [WRONG]),
        (
            "  postBuild: {substituteFrom: [{kind: ConfigMap, name: set}]}\n"
            + config_map("  COUNT: x # here"),
            [WRONG],
        ),
        ("  postBuild: {substitute: {CUONT: '2'}}", ["warning undefined-variable"]),
        ("  postBuild: {substitute: {A: b}, substituteFrom: [{kind: Secret, name: elsewhere}]}", []),
        (PATCH.split("kustomize:\n")[1].replace("\n    ", "\n")[4:] % "two", [WRONG]),
    ],
)
@pytest.mark.parametrize("path", [".", "apps"])
def test_a_folder_is_built_as_flux_builds_it(tmp_path, more, expected, path):
    files = {"cluster/apps.yaml": kustomization("apps", "./apps", more)}
    mark = " # here" if "CUONT" in more else ""
    files["apps/web.yaml"] = DEPLOYMENT % f'"${{COUNT}}"{mark}' + flux("GitRepository", "other", "  url: x")
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    assert lint(tmp_path, files, path)[0] == expected


def test_a_named_file_is_judged_as_it_is_deployed_and_alone(tmp_path):
    files = {
        "cluster/apps.yaml": kustomization("apps", "./apps", "  postBuild: {substitute: {A: b}}"),
        "apps/one.yaml": kustomization("one", "./gone # here", "  dependsOn: [{name: '${B}'}] # here"),
        "apps/two.yaml": kustomization("two", "./gone"),
        "apps/three.yaml": kustomization("three", "./cluster"),
    }
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    assert lint(tmp_path, files, "apps/one.yaml")[0] == ["error missing-path", "warning undefined-variable"]


def test_a_parent_patches_its_children(tmp_path):
    patch = """  patches:
  - target: {kind: Kustomization}
    patch: |
      - {op: add, path: /spec/postBuild, value: {substitute: {COUNT: two}}} # here"""
    files = {
        "a/child.yaml": kustomization("web", "./web"),
        "cluster/apps.yaml": kustomization("apps", "./a", patch),
        "web/web.yaml": DEPLOYMENT % "${COUNT}",
    }
    assert lint(tmp_path, files)[0] == [WRONG]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (kustomization("b", "./apps", "  dependsOn: [{name: a}]"), []),
        (kustomization("b", "./aps # here"), ["error missing-path"]),
        (kustomization("b", "./apps", "  dependsOn: [{name: gone}] # here"), ["error missing-source"]),
        (
            kustomization("b", "./apps", "  dependsOn: [{name: a, namespace: x}] # here"),
            ["error missing-source"],
        ),
        (kustomization("b", "./apps", "  dependsOn: [{name: b}] # here"), ["error dependency-cycle"]),
        (
            flux("GitRepository", "theirs", "  url: https://git.example.test/them/x")
            + flux("Kustomization", "b", "  sourceRef: {kind: GitRepository, name: theirs}\n  path: ./deploy")
            + kustomization("c", "./apps", "  dependsOn: [{name: one-of-theirs}]"),
            [],
        ),
    ],
)
def test_what_flux_will_not_find(tmp_path, text, expected):
    files = {
        "cluster/flux-system/sync.yaml": kustomization("flux-system", "./cluster"),
        "cluster/all.yaml": kustomization("a", "./apps") + text,
        "apps/web.yaml": DEPLOYMENT % 1,
    }
    assert lint(tmp_path, files)[0] == expected


def test_gits_remote_tells_which_source_is_this_repository(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    subprocess.run(
        ["git", "remote", "add", "origin", "git@example.test:us/deploy.git"], cwd=tmp_path, check=True
    )
    theirs = argo("valuesObject: {replicas: two}", url="https://git.example.test/them/x")
    found, unchecked = lint(
        tmp_path, {**CHART, "a.yaml": argo("{}", "gone # here"), "b.yaml": theirs}, "--no-explore"
    )
    assert found == ["error missing-path"] and "another repository" in unchecked


PUBLISHED = {
    "repository": flux("HelmRepository", "charts", "  url: http://HOST")
    + flux(
        "HelmRelease",
        "db",
        "  chart: {spec: {chart: db, version: 1.x, sourceRef: {kind: HelmRepository, name: charts}}}\n  VALUES",
    ),
    "registry": flux("OCIRepository", "db", "  url: oci://HOST/x/db\n  ref: {tag: 1.0.0}")
    + flux("HelmRelease", "db", "  chartRef: {kind: OCIRepository, name: db}\n  VALUES"),
    "argo": application(
        "  source:\n    repoURL: HOST/x\n    chart: db\n    targetRevision: 1.0.0\n    helm:\n      VALUES"
    ).replace("VALUES", "valuesObject: {text: [a]} # here"),
}


@pytest.mark.parametrize("kind", PUBLISHED)
def test_a_published_chart_is_fetched_or_listed(tmp_path, kind):
    with server(repository if kind == "repository" else registry) as host:
        files = {
            "r.yaml": PUBLISHED[kind].replace("HOST", host).replace("VALUES", "values: {text: [a]} # here")
        }
        found, unchecked = lint(tmp_path / "tree", files)
        assert found == [] and "--fetch-charts" in unchecked
        assert lint(tmp_path / "tree", files, "--fetch-charts", "--plain-http", host)[0] == [WRONG]
    assert lint(tmp_path / "tree", files)[0] == [WRONG]


def test_a_secrets_values_stay_hidden(tmp_path):
    secret = config_map("  values.yaml: |\n    replicas: marzipan", "Secret", "stringData")
    write(tmp_path, {**CHART, "r.yaml": release("  valuesFrom: [{kind: Secret, name: set}]") + secret})
    result = report("lint", cwd=tmp_path)
    assert result["status"] == 1 and "marzipan" not in json.dumps(result)


def test_generators_and_helmfile_are_listed(tmp_path):
    generator = application("  generators: []").replace("Application", "ApplicationSet")
    found, unchecked = lint(tmp_path, {"set.yaml": generator, "helmfile.yaml": "releases: []\n"})
    assert found == [] and "its generators" in unchecked and "helmfile template" in unchecked


@pytest.mark.parametrize("changed", ["prod.yaml", "charts/web/templates/d.yaml"])
def test_a_change_to_what_a_release_reads_selects_it(tmp_path, changed):
    files = {**CHART, "release.yaml": argo("valueFiles: [/prod.yaml]"), "prod.yaml": "replicas: two # here\n"}
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    assert lint(tmp_path, files, "--no-explore", "--changed-files", changed)[0] == [WRONG]


def test_check_leaves_out_what_its_values_do_not_reach(tmp_path):
    template = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\n{{- if .Values.strict }}\ndata:\n  a: x{{ .Values.hots }}\n{{- end }}\n"
    facts = "apiVersion: v1\nkind: Namespace\nmetadata: {name: default}\n"
    write(tmp_path, {**CHART, "charts/web/templates/c.yaml": template, "facts.yaml": facts})

    def rules(*args):
        return [f["rule"] for f in report(*args, "charts/web", cwd=tmp_path)["findings"]]

    assert "undefined-value" in rules("lint")
    assert "undefined-value" not in rules("check", "--facts", "facts.yaml")
    assert "undefined-value" in rules("check", "--facts", "facts.yaml", "--set", "strict=true,host=a")


@pytest.mark.parametrize(
    ("options", "mark", "expected"),
    [("{disableNameSuffixHash: true}", "", [WRONG]), ("{}", " # here", ["error missing-source"])],
)
def test_values_from_a_generator(tmp_path, options, mark, expected):
    generator = f"[{{name: set, files: [values.yaml=prod.yaml], options: {options}}}]"
    files = {
        **CHART,
        "web/kustomization.yaml": f"resources: [web.yaml]\nconfigMapGenerator: {generator}\n",
        "web/web.yaml": release(FROM % "" + mark),
        "web/prod.yaml": "host: a\nreplicas: two # here\n",
    }
    assert lint(tmp_path, files, "--no-explore")[0] == expected


def test_an_application_builds_its_folder_with_its_settings(tmp_path):
    source = "  source:\n    repoURL: https://git.example.test/us/deploy\n    path: web\n    kustomize:\n"
    settings = "      replicas: [{name: web, count: '2'}]\n      commonLabels: {team: a b} # here"
    files = {
        "app.yaml": application(source + settings),
        "web/kustomization.yaml": "resources: [web.yaml]\n",
        "web/web.yaml": DEPLOYMENT % "two",
    }
    assert lint(tmp_path, files)[0] == ["error invalid-label"]


def test_a_chart_may_need_another_releases_crds(tmp_path):
    guard = '{{ if not (.Capabilities.APIVersions.Has "monitoring.coreos.com/v1") }}{{ fail "no" }}{{ end }}'
    files = {
        **CHART,
        "charts/web/templates/g.yaml": guard,
        "r/r.yaml": release("  values: {replicas: two} # here"),
    }
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    assert lint(tmp_path, files, "r")[0] == [WRONG]


def test_a_kustomizations_chart_is_fetched_too(tmp_path):
    with server(repository) as host:
        entry = f"- name: db\n  repo: http://{host}\n  version: 1.0.0\n  valuesInline: {{text: [a]}} # here\n"
        assert lint(tmp_path / "tree", {"kustomization.yaml": "helmCharts:\n" + entry}, "--fetch-charts")[
            0
        ] == [WRONG]


def test_a_generator_may_name_the_namespace_that_a_release_gets_later(tmp_path):
    generator = "[{name: set, namespace: shop, files: [values.yaml=prod.yaml]}]"
    files = {
        **CHART,
        "web/kustomization.yaml": f"resources: [web.yaml]\nconfigMapGenerator: {generator}\n",
        "web/web.yaml": release(FROM % "").replace(", namespace: flux-system", ""),
        "web/prod.yaml": "host: a\n",
    }
    found, listed = lint(tmp_path, files, "--no-explore")
    assert found == [] and "whether the ConfigMap `set` is there" in listed


@pytest.mark.parametrize("name", ["web.jsonnet", "notes.txt"])
def test_jsonnet_is_listed(tmp_path, name):
    source = "  source: {repoURL: 'https://git.example.test/us/deploy', path: apps}"
    found, unchecked = lint(tmp_path, {"a.yaml": application(source), f"apps/{name}": "{}"})
    assert found == [] and ("Jsonnet" in unchecked) == (name == "web.jsonnet")


def test_a_value_in_braces_that_feeds_a_secret_stays_hidden(tmp_path):
    secret = (
        "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  a: {{ .Values.login | quote }}\n"
    )
    values = release("  values: {login: marzipan, replicas: two}")
    write(tmp_path, {**CHART, "charts/web/templates/secret.yaml": secret, "r.yaml": values})
    shown = run("lint", cwd=tmp_path).stdout
    assert "wrong-type" in shown and "marzipan" not in shown


@pytest.mark.parametrize(
    ("deployer", "rules"),
    [
        (
            application("  template: {spec: {source: {repoURL: a}}}").replace(
                "Application", "ApplicationSet"
            ),
            [],
        ),
        (kustomization("app", "./").replace("GitRepository", "ExternalArtifact"), []),
        (argo("{}", path="elsewhere"), ["missing-crd"]),
    ],
)
def test_crds_are_unknown_where_something_may_deploy_the_folder(tmp_path, deployer, rules):
    files = {
        "deployer.yaml": deployer,
        "app/kustomization.yaml": "resources: [route.yaml]\n",
        "app/route.yaml": "apiVersion: example.com/v1\nkind: Route\nmetadata: {name: r}\n",
    }
    found = report("lint", cwd=write(tmp_path, files))["findings"]
    assert [f["rule"] for f in found if f["file"].startswith("app/")] == rules


PATCHES = "  patches: [{target: {kind: Route}, patch: '[{op: add, path: /spec/mode, value: a}]'}]"


@pytest.mark.parametrize(("more", "severity"), [(PATCHES, "warning"), ("", "error")])
def test_a_folder_that_is_put_aside_may_count_on_the_patches_of_flux(tmp_path, more, severity):
    route = "apiVersion: example.com/v1\nkind: Route\nmetadata: {name: r}\nspec: {mode: a}\n"
    spec = {"type": "object", "required": ["via"], "x-kubernetes-preserve-unknown-fields": True}
    files = {
        "cluster/a.yaml": kustomization("app", "./app", more),
        "app/crd.yaml": crd("Route", "example.com", spec),
        "app/route.yaml": route,
        "aside/kustomization.yaml": "resources: [../shared/route.yaml, ../app/crd.yaml]\n",
        "shared/route.yaml": route,
    }
    found = report("lint", cwd=write(tmp_path, files))["findings"]
    assert {(f["file"], f["severity"]) for f in found if not f["file"].startswith("cluster")} == {
        ("app/route.yaml", "error"),
        ("shared/route.yaml", severity),
    }


@pytest.mark.parametrize(("others", "is_elsewhere"), [(5, True), (2, False)])
def test_a_private_twin_is_laid_out_like_this_repository(tmp_path, others, is_elsewhere):
    twin = flux("GitRepository", "twin", "  url: https://git.example.test/us/private")
    twin += kustomization("private", "./apps/0").replace(SOURCE, SOURCE.replace("flux-system", "twin"))
    files = {"root.yaml": twin + "".join(kustomization(f"app-{i}", f"./apps/{i}") for i in range(others))}
    files |= {f"apps/{i}/web.yaml": DEPLOYMENT % 1 for i in range(others)}
    found, unchecked = lint(tmp_path, files)
    assert found == [] and ("another repository" in unchecked) == is_elsewhere


@pytest.mark.parametrize(
    ("path", "key", "severity"),
    [("charts/web", "site", "note"), ("charts/web", "zone", "error"), ("charts/db", "site", "error")],
)
def test_an_application_that_a_chart_renders_gives_values(tmp_path, path, key, severity):
    files = {
        **CHART,
        "charts/web/templates/d.yaml": DEPLOYMENT % "{{ .Values.site.size }}",
        "root/Chart.yaml": "apiVersion: v2\nname: root\nversion: 1.0.0\n",
        "root/templates/web.yaml": argo(
            f"values: |\n        {key}:\n          size: {{{{ add 1 2 }}}}", path
        ),
    }
    found = report("lint", cwd=write(tmp_path, files))["findings"]
    assert [f["severity"] for f in found if f["rule"] == "template-error"] == [severity]
