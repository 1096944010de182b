"""Kustomizations are built, and findings are at the lines that set the fields.

tests/oracle/test_kustomize.py holds the builds themselves against kubectl.
"""

import pytest
from support import report, run, write

WEB = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: main
          image: nginx:1
          envFrom: [{configMapRef: {name: settings}}]
"""
HEAD = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n"
BASE = {"base/web.yaml": WEB, "base/kustomization.yaml": "resources: [web.yaml]\n"}
ON_BASE = "resources: [../base]\n"
ANY_FILE = ["--load-restrictor", "LoadRestrictionsNone"]
REMOTE = "resources: [https://example.invalid/base]\n"


def lint(folder, files, *args):
    return report("lint", *args, cwd=write(folder, files))


def places(result):
    return [(f["file"], f["line"], f["rule"]) for f in result["findings"]]


def overlay(text, **files):
    beside = {f"prod/{name}.yaml": content for name, content in files.items()}
    return BASE | beside | {"prod/kustomization.yaml": ON_BASE + text}


def test_render_prints_the_build_with_references_renamed(tmp_path):
    text = "namePrefix: p-\nconfigMapGenerator: [{name: settings, literals: [a=b]}]\n"
    printed = run("render", write(tmp_path, overlay(text)) / "prod").stdout
    first, second = printed.split("---\n")
    assert (
        first == "apiVersion: v1\ndata:\n  a: b\nkind: ConfigMap\nmetadata:\n  name: p-settings-4h2mbtbbt6\n"
    )
    assert "name: p-settings-4h2mbtbbt6" in second and "name: p-web" in second


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("patches: [{path: more.yaml}]\n", ("prod/more.yaml", 5, "wrong-type")),
        (
            "patches:\n- target: {name: web}\n  patch: |\n    - op: add\n      path: /spec/replicas\n"
            "      value: many\n",
            ("prod/kustomization.yaml", 7, "wrong-type"),
        ),
        ("\nnamespace: no_good\n", ("prod/kustomization.yaml", 3, "invalid-name")),
        ("replicas:\n- name: web\n  count: -1\n", ("prod/kustomization.yaml", 4, "invalid-value")),
    ],
)
def test_a_finding_is_at_the_line_that_set_the_field(tmp_path, text, place):
    more = {"more": HEAD + "spec:\n  replicas: many\n"} if "more.yaml" in text else {}
    result = lint(tmp_path, overlay(text, **more))
    assert places(result) == [place]
    assert "in the build of `prod`" in result["findings"][0]["notes"]


def test_a_fault_of_the_base_is_one_finding_for_all_overlays(tmp_path):
    files = BASE | {"base/web.yaml": WEB + "          volumeMounts: [{name: gone, mountPath: /a}]\n"}
    for name in "dev", "prod":
        files[f"{name}/kustomization.yaml"] = f"{ON_BASE}namePrefix: {name}-\nnamespace: {name}\n"
    result = lint(tmp_path, files)
    assert places(result) == [("base/web.yaml", 14, "dangling-mount")]
    assert "in the builds of `dev`, `prod`" in result["findings"][0]["notes"]

    silenced = files["base/web.yaml"].replace("/a}]", "/a}] # preflight: ignore dangling-mount")
    assert places(lint(tmp_path, {"base/web.yaml": silenced})) == []


def test_a_base_is_judged_as_its_overlay_completes_it(tmp_path):
    image = HEAD + "spec: {template: {spec: {containers: [{name: main, image: nginx}]}}}\n"
    files = overlay("patches: [{path: more.yaml}]\n", more=image)
    files["base/web.yaml"] = WEB.replace("          image: nginx:1\n", "")
    assert places(lint(tmp_path, files)) == places(lint(tmp_path, {}, "prod/more.yaml")) == []
    assert places(lint(tmp_path, {}, "--changed-files", "base/web.yaml")) == []
    assert [rule for _, _, rule in places(lint(tmp_path, {}, "base"))] == ["missing-field"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("components: [gone]\n", "there is no `gone`"),
        ("nameprefx: a\n", "no field `nameprefx`"),
        ("images: [{name: nginx, newTag: 1.2}]\n", "`newTag` takes a string"),
        ("patches: [{patch: '{apiVersion: v1, kind: Pod, metadata: {name: a}}'}]\n", "no such object"),
        ("patches: [{target: {name: web}, patch: '[{op: remove, path: /a/b}]'}]\n", "has no `/a`"),
        ("patches: [{patch: '[{op: remove, path: /spec}]'}]\n", "needs a `target`"),
        ("bases: [../base]\n", "a second Deployment/web"),
        ("bases: [.]\n", "a cycle"),
        ("components: [../base]\n", "belongs under `resources`"),
        ("replicas: [{name: wbe, count: 1}]\n", "`wbe` to scale"),
        ("configMapGenerator: [{name: a, behavior: merge}]\n", "no ConfigMap/a to merge"),
        ("replacements: [{source: {kind: Pod}, targets: []}]\n", "selects no object"),
        ("vars: [{name: A, objref: {kind: Pod, name: a}}]\n", "names no object"),
    ],
)
def test_a_refusal_is_an_error_at_its_line(tmp_path, text, words):
    result = lint(tmp_path, overlay(text))
    assert places(result) == [("prod/kustomization.yaml", 2, "invalid-kustomization")]
    assert words in result["findings"][0]["message"] and result["status"] == 1
    rendered = run("render", tmp_path / "prod")
    assert (rendered.returncode, rendered.stdout) == (1, "") and words in rendered.stderr


def test_kustomizations_that_only_include_each_other_are_still_built(tmp_path):
    files = {"a/kustomization.yaml": "resources: [../b]\n", "b/kustomization.yaml": "resources: [../a]\n"}
    assert places(lint(tmp_path, files)) == [("b/kustomization.yaml", 1, "invalid-kustomization")]


def test_what_a_remote_base_brings_is_unknown(tmp_path):
    files = {
        "kustomization.yaml": REMOTE + "patches: [{path: p.yaml}]\n",
        "p.yaml": HEAD + "spec: {paused: true}\n",
    }
    result = lint(tmp_path, files)
    assert places(result) == [] and "kustomization.yaml:1" in [entry["what"] for entry in result["unchecked"]]
    assert run("render", tmp_path).returncode == 2
    assert places(lint(tmp_path, {"p.yaml": HEAD + "spec: {pasued: true}\n"})) == [
        ("p.yaml", 4, "unknown-field")
    ]


def test_a_missing_file_that_git_ignores_is_listed(tmp_path):
    files = {".git/HEAD": "", "kustomization.yaml": "secretGenerator: [{name: a, envs: [own.env]}]\n"}
    assert lint(tmp_path, files)["status"] == 1
    result = lint(tmp_path, {".gitignore": "*.env\n"})
    assert result["status"] == 0 and "Git ignores it" in str(result["unchecked"])


@pytest.mark.parametrize(
    ("makefile", "is_made"),
    [
        ("all:\n\tenvsubst < own.tpl > $(ROOT)/base/own.yaml\n", True),
        ("all:\n\tcd base && cp ../sample.yaml own.yaml && true\n", True),
        ("base/own.yaml: own.tpl\n\tenvsubst < $< > $@\n", True),
        ("TO := base\nall:\n\tcp $(FROM)/own.yaml $(TO)\n", True),
        ("TO = base\nOWN ?= ${TO}/own.yaml\nall:\n\tsed s/a/b/ own.tpl > $(OWN)\n", True),
        ("TO := bin\nall:\n\tcp $(FROM)/own.yaml $(TO)\n", False),
        ("all:\n\tcp samples/* base\n", False),
        ("all:\n\tcp base/own.yaml other.yaml\n", False),
        ("all:\n\techo >other/own.yaml\n", False),
        ("# echo > base/own.yaml\n", False),
    ],
)
def test_a_missing_file_that_a_script_makes_is_listed(tmp_path, makefile, is_made):
    files = {"base/kustomization.yaml": "resources: [web.yaml, own.yaml]\n", "Makefile": makefile}
    result = lint(tmp_path, BASE | files | {".git/HEAD": ""})
    assert result["status"] == (0 if is_made else 1)
    assert ("Makefile seems to make it" in str(result["unchecked"])) == is_made


@pytest.mark.parametrize(
    ("command", "is_made"),
    [
        ("cp ../crds/* $(BASES)/", True),
        ("mkdir -p $(BASES) && ./generate", True),
        ("controller-gen crd output:crd:artifacts:config=$(BASES)", True),
        ("operator-sdk generate kustomize manifests -q", True),
        ("cp $(BASES)/* bin", False),
        ("cp other.yaml $(BASES)", False),
        ("# mkdir $(BASES)", False),
    ],
)
def test_a_script_may_fill_a_folder_that_is_not_committed(tmp_path, command, is_made):
    files = {
        ".git/HEAD": "",
        "config/manifests/kustomization.yaml": "resources: [bases/own.yaml]\n",
        "Makefile": f"BASES := config/manifests/bases\nall:\n\t{command}\n",
    }
    assert ("Makefile seems to make it" in str(lint(tmp_path, files)["unchecked"])) == is_made
    assert lint(tmp_path, {"config/manifests/bases/onw.yaml": ""})["status"] == 1


@pytest.mark.parametrize(
    ("command", "is_copied"),
    [
        ("cp dev/kustomization.yaml bin", True),
        ("cp -f $(ROOT)/dev/kustomization.yaml $(OUT)/kustomization.yaml", True),
        ("cp dev/kustomization.yaml dev/kustomization.yaml.bak", False),
        ("cp dev/*.yaml $(OUT)/", True),
        ("cp other/kustomization.yaml bin", False),
        ("cp kustomization.yaml bin", False),
        ("# cp dev/kustomization.yaml bin", False),
    ],
)
def test_a_kustomization_that_a_script_copies_may_find_its_files_there(tmp_path, command, is_copied):
    files = {"dev/kustomization.yaml": "resources: [own.yaml]\n", "Makefile": f"all:\n\t{command}\n"}
    result = lint(tmp_path, files | {".git/HEAD": ""})
    assert result["status"] == (0 if is_copied else 1)
    assert ("Makefile copies this kustomization" in str(result["unchecked"])) == is_copied


@pytest.mark.parametrize(
    ("beside", "status"), [("own.env.in", 0), ("own.example.env", 0), ("own.env.bak", 1)]
)
def test_a_missing_file_may_be_made_from_its_model(tmp_path, beside, status):
    result = lint(
        tmp_path, {"kustomization.yaml": "configMapGenerator: [{name: a, envs: [own.env]}]\n", beside: ""}
    )
    assert result["status"] == status
    assert (f"make it from {beside}" in str(result["unchecked"])) == (status == 0)


@pytest.mark.parametrize(("old", "status"), [("{$patch: delete}", 0), ("{path: /a}", 1)])
def test_a_patch_for_a_remote_object_may_swap_a_volumes_source(tmp_path, old, status):
    volumes = f"[{{name: a, emptyDir: {{}}, hostPath: {old}}}]"
    patch = HEAD + f"spec: {{template: {{spec: {{volumes: {volumes}}}}}}}\n"
    files = {"kustomization.yaml": REMOTE + "patches: [{path: p.yaml}]\n", "p.yaml": patch}
    assert lint(tmp_path, files)["status"] == status


@pytest.mark.parametrize("operation", ["replace", "remove", "test"])
def test_a_remote_patch_may_add_the_path_of_a_json_patch(tmp_path, operation):
    remote = "- {path: 'https://example.invalid/p.yaml', target: {name: web}}\n"
    local = "- {path: p.yaml, target: {name: web}}\n"
    patch = f"- {{op: {operation}, path: /spec/strategy/type, value: Recreate}}\n"
    assert lint(tmp_path, overlay("patches:\n" + remote + local, p=patch))["status"] == 0
    assert lint(tmp_path, overlay("patches:\n" + local + remote, p=patch))["status"] == 1


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("resources:\n- NAME\n", "apps_v1aplha1_x.yaml"),
        ("resources:\n  - NAME\n", "crds/v1aplha1"),
        ("patches: [{path: NAME}]\n", "apps_v1aplha1_x.yaml"),
    ],
)
def test_a_misspelt_file_name_is_not_hidden(tmp_path, text, name):
    printed = run("lint", cwd=write(tmp_path, {"kustomization.yaml": text.replace("NAME", name)})).stdout
    assert f"there is no `{name}`" in printed and "**" not in printed


@pytest.mark.parametrize(("second", "severity"), [("b", "warning"), ("a", "error")])
def test_annotations_written_twice_are_an_error_if_one_is_lost(tmp_path, second, severity):
    notes = f"  name: web\n  annotations: {{a: one}}\n  annotations: {{{second}: two}}\n"
    result = lint(tmp_path, BASE | {"base/web.yaml": WEB.replace("  name: web\n", notes)})
    assert places(result) == [("base/web.yaml", 6, "duplicate-key")]
    assert result["findings"][0]["severity"] == severity


def test_a_file_is_a_spare_patch_by_what_it_holds_and_not_by_its_name(tmp_path):
    part = HEAD + "spec: {paused: true}\n"
    assert lint(tmp_path, {"base/a-patch.yaml": part})["status"] == 1
    result = lint(tmp_path, BASE)
    assert places(result) == [] and "taken for a patch" in str(result["unchecked"])


def test_a_patch_beside_a_kustomization_that_does_not_parse_is_not_called_spare(tmp_path):
    files = {"kustomization.yaml": "patches: [{path: a.yaml}\n", "a.yaml": HEAD + "spec: {paused: true}\n"}
    result = lint(tmp_path, files)
    assert [rule for _, _, rule in places(result)] == ["yaml-syntax"]
    assert "no kustomization that parses uses it" in str(result["unchecked"])


@pytest.mark.parametrize(
    "head",
    [
        "apiVersion: apiextensions.k8s.io/v1beta1\nkind: CustomResourceDefinition\nspec: {conversion: {}}\n",
        "apiVersion: admissionregistration.k8s.io/v1beta1\nkind: MutatingWebhookConfiguration\n",
    ],
)
def test_a_spare_patch_may_be_of_a_removed_api(tmp_path, head):
    files = BASE | {"base/spare/a.yaml": head + "metadata: {name: a.example.com, annotations: {a: b}}\n"}
    assert places(lint(tmp_path, files)) == []


def test_an_excluded_base_is_built_and_not_judged(tmp_path):
    files = overlay("") | {"base/web.yaml": WEB + "  pasued: true\n"}
    assert lint(tmp_path, files)["status"] == 1
    assert places(lint(tmp_path, {".preflight.yaml": "version: 1\nexclude: [base]\n"})) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_give_the_same_findings(tmp_path, encoding):
    patch = "patches:\n- patch: |\n" + "".join(
        f"    {line}\n" for line in f"{HEAD}spec: {{pasued: true}}".splitlines()
    )
    files = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in overlay(patch).items()}
    assert places(lint(tmp_path, files)) == [("prod/kustomization.yaml", 7, "unknown-field")]


def test_render_refuses_the_flags_of_a_chart(tmp_path):
    assert run("render", write(tmp_path, BASE) / "base", "--set", "a=b").returncode == 2


def test_a_chart_is_rendered_with_its_inline_values(tmp_path):
    files = {
        "kustomization.yaml": "helmCharts:\n- name: web\n  valuesInline:\n    count: many\n",
        "charts/web/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
        "charts/web/values.yaml": "count: 1\n",
        "charts/web/templates/web.yaml": WEB + "  replicas: {{ .Values.count }}\n",
    }
    assert places(lint(tmp_path, files)) == [("kustomization.yaml", 4, "wrong-type")]


def test_no_finding_shows_a_generated_secret(tmp_path):
    text = "secretGenerator:\n- name: a\n  literals:\n  - marzipan\n  - bad key=marzipan\n  - k=marzipan\n  - k=marzipan\n"
    done = run("lint", cwd=write(tmp_path, {"kustomization.yaml": text}))
    assert done.returncode == 1 and "marzipan" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "secretGenerator: [{name: b, literals: [k=marzipan, k=marzipan]}]\n",
        "secretGenerator:\n- name: b\n  literals:\n  - 4455667788\n",
        "secretGenerator:\n- name: b\n  literals:\n  - a=marzipan\n - b=marzipan\n",
        "secretGenerator:\n- name: b\n  literals:\n  - a=b\n   - b=marzipan: x: y\n",
        "patches:\n- patch: |\n    kind: Secret\n    stringData:\n      k: *marzipan\n",
        "patches:\n- target: {name: a}\n  patch: |\n    - {op: add, path: /data/k, value: marzipan pie}\n",
        "patches:\n- target: {name: a}\n  patch: '[{op: add, path: /gone/k, value: marzipan}]'\n",
        "replacements:\n- sourceValue: marzipan pie\n  targets: [{select: {name: a}, fieldPaths: [data.k]}]\n",
    ],
)
def test_no_finding_shows_what_goes_into_a_secret(tmp_path, text):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata: {k: YQ==}\n"
    write(tmp_path, {"a.yaml": secret, "kustomization.yaml": "resources: [a.yaml]\n" + text})
    linted, rendered = run("lint", tmp_path), run("render", tmp_path)
    shown = linted.stdout + rendered.stderr
    assert linted.returncode == 1 and "marzipan" not in shown and "4455667788" not in shown


def test_nothing_outside_the_tree_is_read(tmp_path):
    text = "configMapGenerator: [{name: a, files: [../private]}]\n"
    done = run("render", write(tmp_path, {"private": "marzipan", "tree/kustomization.yaml": text}) / "tree")
    assert done.returncode == 1 and "marzipan" not in done.stdout + done.stderr
    (tmp_path / "tree/.git").mkdir()
    done = run("render", tmp_path / "tree", *ANY_FILE)
    assert done.returncode == 2 and "marzipan" not in done.stdout + done.stderr


BORROWER = {"web.yaml": WEB, "prod/kustomization.yaml": "resources: [../web.yaml]\n"}


@pytest.mark.parametrize("around", [{}, {".git/HEAD": ""}])
def test_render_refuses_a_file_outside_the_folder_unless_told(tmp_path, around):
    folder = write(tmp_path, BORROWER | around) / "prod"
    refused = run("render", folder)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "outside this kustomization's folder" in refused.stderr
    assert "name: web" in run("render", folder, *ANY_FILE).stdout


@pytest.mark.parametrize(
    ("files", "flags", "severities"),
    [
        ({}, [], ["warning"]),
        ({}, ANY_FILE, []),
        ({}, ["--load-restrictor", "LoadRestrictionsRootOnly"], ["error"]),
        ({"Makefile": "all:\n\tkustomize build --load-restrictor=LoadRestrictionsNone prod\n"}, [], []),
    ],
)
def test_lint_goes_by_what_is_known_of_the_restrictor(tmp_path, files, flags, severities):
    assert [f["severity"] for f in lint(tmp_path, BORROWER | files, *flags)["findings"]] == severities


def test_a_kustomization_outside_the_repository_decides_nothing(tmp_path):
    files = {
        "out/kustomization.yaml": "resources: [../tree/a.yaml]\n",
        "tree/.git/HEAD": "",
        "tree/k/kustomization.yaml": "resources: [../../out]\n",
        "tree/a.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: Bad_}\n",
    }
    assert run("lint", cwd=write(tmp_path, files) / "tree").returncode == 1


def chain(count, bases):
    files = {
        f"k{n}/kustomization.yaml": f"resources: [{', '.join([f'../k{n + 1}'] * bases)}]\n"
        for n in range(count)
    }
    return files | {f"k{count}/kustomization.yaml": "resources: []\n"}


def doubling():
    steps = "".join(f"- {{op: copy, from: /spec, path: /spec/k{n}}}\n" for n in range(40))
    return overlay("patches: [{target: {name: web}, path: p.yaml}]\n", p=steps)


@pytest.mark.parametrize(
    ("files", "folder", "words"),
    [
        (chain(101, 1), "k0", "more than 100 deep"),
        (chain(30, 2), "k0", "more than 10000 times"),
        (doubling(), "prod", "grows past"),
    ],
)
def test_a_build_that_grows_without_bound_is_refused(tmp_path, files, folder, words):
    done = run("render", write(tmp_path, files) / folder)
    assert done.returncode == 2 and words in done.stderr
