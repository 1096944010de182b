"""Inputs made to be costly. Past a limit, it is named and the next input is still checked; below
one, the time is linear, so a quadratic step would run into the time-out."""

import gzip
import json
import os

import pytest
from images import tar
from support import SANITIZED, report, run, write

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n"
POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec:\n  containers:\n"
CHART = {"Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n"}
BACKTRACKING = json.dumps({"properties": {"a": {"items": {"pattern": "^(a+)+$"}}}})
CHOOSER = f"---\napiVersion: a.io/v1\nkind: A\nmetadata: {{name: a}}\na: [{'a, ' * 500}]\n"
CRD_WITH_CHOICES = f"""apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: as.a.io}}
spec:
  group: a.io
  names: {{kind: A, plural: as}}
  versions:
  - name: v1
    served: true
    schema: {{openAPIV3Schema: {{properties: {{a: {{items: {{enum: [{"a, " * 10000}]}}}}}}}}}}
"""
WAITER = """---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: k%d, namespace: a}
spec: {interval: 1m, prune: true, sourceRef: {kind: Bucket, name: b}, dependsOn: [{name: k%d}]}
"""
MANY = 2000 if SANITIZED else 20000


def numbered(text, count=MANY):
    return "".join(text.replace("@", str(i)) for i in range(count))


def templates(text, count=1):
    return {**CHART, **{f"templates/{i}.yaml": text for i in range(count)}}


def nested_archive(depth):
    """Each level holds the next eight times."""
    inner = nested_archive(depth - 1) if depth else None
    charts = {f"c/charts/{i}.tgz": inner for i in range(8) if inner}
    return gzip.compress(tar({"c/Chart.yaml": CHART["Chart.yaml"].encode(), **charts}), mtime=0)


PAST = {
    "YAML depth": ({"a.yaml": MAP + "  a: " + "[" * 5000}, "1000 levels"),
    "alias text": ({"a.yaml": MAP + f"  a: [&a {'x' * 100000}{', *a' * 1000}]\n"}, "64 MiB"),
    "alias nodes": ({"a.yaml": MAP + f"  a: [&a [{'1,' * 30000}]{', *a' * 40}]\n"}, "1000000 nodes"),
    "steps of a chart": (templates("{{ range 4000000 }}{{ end }}", 200), "steps in all"),
    "regex": (templates(f'{{{{ regexFind "^(a+)+$" "{"a" * 40}b" }}}}'), "regular expression"),
    "schema patterns": (
        {**CHART, "values.yaml": "a:\n" + f"- {'a' * 21}b\n" * 5000, "values.schema.json": BACKTRACKING},
        "schema takes more than",
    ),
    "chart file": (templates("#" * (6 << 20)), "5 MiB"),
    "folders": ({**CHART, "a/" * 70 + "a": ""}, "64"),
    "subcharts": ({"charts/a/" * i + "Chart.yaml": CHART["Chart.yaml"] for i in range(40)}, "deep"),
    "Dockerfile": ({"Dockerfile": "FROM a\n" + "USER a\n" * 6000}, "5000"),
    "findings": ({"a.yaml": MAP + numbered("  k@: 1\n", 100001)}, "100000 findings"),
    "aliases of many documents": (
        {"a.yaml": (MAP + f"  a: [&a [{'1,' * 10000}]{', *a' * 90}]\n---\n") * 20},
        "reading YAML",
    ),
    "tag directives": ({"a.yaml": numbered("%TAG !a@! b\n", 30000) + "---\n" + MAP}, "reading YAML"),
    ".helmignore": ({**CHART, ".helmignore": "*?" * 2000000 + "*", "a" * 200: ""}, "matching patterns"),
    "archives in archives": ({**CHART, "charts/a.tgz": nested_archive(6)}, "unpacking archives"),
}
# These take a second or two, and many times that under a sanitizer.
SLOWLY_PAST = {
    "brackets": ({"a.yaml": MAP + "  a: " + "[" * 990 + "1," * 300000 + "]" * 990}, "reading YAML"),
    ".gitignore": ({".gitignore": f"*[{'b' * 3000000}]", "a" * 200: ""}, "matching patterns"),
    "long numbers": (
        templates('{{ range 3000000 }}{{ $_ := printf "%.999g" 1.5e-300 }}{{ end }}'),
        "printing long numbers",
    ),
    "huge numbers": (templates('{{ range 3000000 }}{{ $_ := printf "%f" 1e300 }}{{ end }}'), "long numbers"),
    "long output on many branches": (
        templates(MAP + numbered('{{ if .Values.a@ }}{{ repeat 50000000 "x" }}{{ end }}', 200)),
        "exploring its branches",
    ),
    "many dense files": (
        {**CHART, **{f"crds/{i}.yaml": "a: " + "[" * 990 + "1," * 50000 + "]" * 990 for i in range(4)}},
        "its crds/ folder",
    ),
    "a chain of dependsOn": ({"a.yaml": "".join(WAITER % (i, i + 1) for i in range(3000))}, "`dependsOn`"),
    "choices of a CRD": ({"a.yaml": CRD_WITH_CHOICES + CHOOSER * 50}, "against their schemas"),
    "choices of a schema": (
        {
            **CHART,
            "values.yaml": "a:\n" + "- 9999\n" * 10000,
            "values.schema.json": json.dumps({"properties": {"a": {"items": {"enum": [*range(10000)]}}}}),
        },
        "schema takes more than",
    ),
}


def assert_named_and_survived(tmp_path, files, words):
    write(tmp_path / "costly", files)
    write(tmp_path, {"other/a.yaml": MAP + "  a: 1\n"})
    result = report("lint", "costly", "other", cwd=tmp_path)
    assert result["status"] == 2
    assert words in json.dumps(result)
    assert [finding["rule"] for finding in result["findings"]] == ["wrong-type"]


@pytest.mark.parametrize(("files", "words"), PAST.values(), ids=PAST)
def test_past_a_limit(tmp_path, files, words):
    assert_named_and_survived(tmp_path, files, words)
    if "Chart.yaml" in files:
        done = run("render", tmp_path / "costly")
        assert done.returncode == 2 and words in done.stderr and "costly" in done.stderr


@pytest.mark.skipif(SANITIZED, reason="too slow")
@pytest.mark.parametrize(("files", "words"), SLOWLY_PAST.values(), ids=SLOWLY_PAST)
def test_past_a_limit_on_work(tmp_path, files, words):
    assert_named_and_survived(tmp_path, files, words)


@pytest.mark.skipif(SANITIZED, reason="too slow")
def test_render_of_a_million_documents(tmp_path):
    done = run("render", write(tmp_path / "costly", templates("{{ range 1000000 }}\n---\na: 1{{ end }}")))
    assert done.returncode == 2 and "costly: splitting its output into documents" in done.stderr


def test_deep_brackets_are_read_in_a_small_file(tmp_path):
    files = {**CHART, "values.yaml": "a: " + "[" * 900 + "]" * 900}
    assert run("lint", write(tmp_path, files)).returncode == 0


@pytest.mark.skipif(SANITIZED, reason="a sanitizer has its own use for memory")
def test_inputs_that_only_fit_one_at_a_time(tmp_path):
    """Each holds 800 MB at its peak. All take their values from a pipe, which gives them once."""
    held = '{{ range 8 }}{{ $_ := repeat 100000000 "x" }}{{ end }}'
    for name in "ab":
        write(tmp_path / name, templates(held + MAP))
    write(tmp_path / "c", templates(MAP + "  a: {{ .Values.a }}"))
    result = report("lint", "a", "b", "c", "-f", "-", "-j", "3", "--no-explore", cwd=tmp_path, stdin="a: 1")
    assert not result["failures"]
    assert "wrong-type" in [finding["rule"] for finding in result["findings"]]


@pytest.mark.skipif(SANITIZED, reason="a sanitizer has its own use for memory")
def test_the_arenas_of_one_input_share_a_limit(tmp_path):
    """A finding makes it render a second time, in another arena."""
    files = templates(MAP + '  a: 1\n{{ range 9 }}{{ $_ := repeat 100000000 "x" }}{{ end }}')
    done = run("lint", write(tmp_path, files), "-j", "1")
    assert done.returncode == 2 and "1408 MiB" in done.stderr


def test_a_config_that_repeats_a_chart_without_end(tmp_path):
    entries = f"- {{path: c, kube-versions: [{'1.30, ' * 32}]}}\n" * 32
    write(tmp_path / "c", CHART)
    done = run("lint", write(tmp_path, {".preflight.yaml": "version: 1\ncharts:\n" + entries}))
    assert done.returncode == 2 and "1000 times" in done.stderr


@pytest.mark.skipif(SANITIZED, reason="a sanitizer has its own use for memory")
def test_files_past_a_limit_give_their_memory_back(tmp_path):
    write(tmp_path, {"a.yaml": MAP + "  a: " + "[" * (220 << 20), "f.yaml": MAP + "  a: 1\n"})
    for name in "bcde":
        os.link(tmp_path / "a.yaml", tmp_path / f"{name}.yaml")
    result = report("lint", tmp_path)
    (tmp_path / "a.yaml").write_text("")
    assert ["1000 levels" in failure["why"] for failure in result["failures"]] == [True] * 5
    assert [finding["rule"] for finding in result["findings"]] == ["wrong-type"]


def test_a_huge_file_is_not_read(tmp_path):
    write(tmp_path, {"a.yaml": MAP})
    os.truncate(tmp_path / "a.yaml", 1 << 30)
    done = run("lint", tmp_path)
    assert done.returncode == 2 and "256 MiB" in done.stderr


def test_costly_test_values_are_left_unchecked(tmp_path):
    files = templates("{{ if .Values.a }}{{ range 1000000000 }}{{ end }}{{ end }}")
    result = report("lint", write(tmp_path, {**files, "ci/a-values.yaml": "a: 1"}))
    assert any(entry["what"].endswith("a-values.yaml") for entry in result["unchecked"])


LINEAR = {
    "findings": {"a.yaml": MAP + numbered("  k@: @\n")},
    "one line": {"a.yaml": MAP + "  {" + numbered("k@: @, ") + "}\n"},
    "secrets": {"a.yaml": MAP.replace("ConfigMap", "Secret") + numbered("  k@: '!'\n")},
    "containers": {"a.yaml": POD + "  - {name: a, image: a}\n" * MANY},
    "mounts": {
        "a.yaml": POD + "  - name: a\n    volumeMounts:\n" + numbered("    - {name: v@, mountPath: /@}\n")
    },
    "rendered findings": {
        **templates(MAP + "{{- toYaml .Values | nindent 2 }}"),
        "values.yaml": numbered("k@: 1\n"),
    },
}


@pytest.mark.parametrize("files", LINEAR.values(), ids=LINEAR)
def test_below_the_limits(tmp_path, files):
    done = run("lint", write(tmp_path, files), "--format", "short", timeout=20)
    assert done.returncode == 1 and done.stdout.count("\n") >= MANY - 1


@pytest.mark.parametrize("flag", ["--config", "--facts", "--baseline", "--crds", "-f"])
def test_the_file_that_passes_a_limit_is_named(tmp_path, flag):
    write(tmp_path, {"deep.yaml": "[" * 3000, "c/Chart.yaml": CHART["Chart.yaml"]})
    done = run("lint", "c", flag, "deep.yaml", cwd=tmp_path)
    assert done.returncode == 2 and "nests deeper" in done.stderr and "deep.yaml" in done.stderr


OPTIONS = "".join(f"{{{{- if $.Values.o{i} }}}}\n  o{i}: a\n{{{{- end }}}}\n" for i in range(16))
ON_A_BRANCH = {"templates/extra.yaml": "{{ if .Values.extra }}\n" + MAP + "  a: 1\n{{ end }}"}


def files_in_maps(files, count):
    template = (
        MAP.replace("name: a", "name: a@")
        + OPTIONS
        + '{{- range $path, $_ := .Files.Glob "files/t@-*.json" }}\n'
        + "  {{ base $path }}: |\n{{ $.Files.Get $path | indent 4 }}\n{{- end }}\n"
    )
    return {**CHART, **files, **{f"templates/{i}.yaml": template.replace("@", str(i)) for i in range(count)}}


@pytest.mark.skipif(SANITIZED, reason="too slow")
@pytest.mark.parametrize(
    "files",
    [
        files_in_maps({f"files/t{i}-a.json": '{"panel": 1},\n' * 50000 for i in range(24)}, 24),
        files_in_maps({f"files/t{i % 40}-{i}-of-many.json": "{}" for i in range(4000)}, 40),
    ],
    ids=["large", "many"],
)
def test_a_chart_of_dashboards_is_explored(tmp_path, files):
    result = report("lint", write(tmp_path, files | ON_A_BRANCH))
    assert result["status"] == 1 and [finding["rule"] for finding in result["findings"]] == ["wrong-type"]


@pytest.mark.skipif(SANITIZED, reason="too slow")
def test_a_search_that_passes_its_limit_leaves_the_other_findings(tmp_path):
    files, words = SLOWLY_PAST["long output on many branches"]
    result = report("lint", write(tmp_path, {**files, **ON_A_BRANCH, "ci/a-values.yaml": "extra: true"}))
    assert result["status"] == 2 and words in json.dumps(result)
    assert "wrong-type" in [finding["rule"] for finding in result["findings"]]


@pytest.mark.skipif(SANITIZED, reason="too slow")
def test_many_resources_of_a_large_group_of_crds(tmp_path):
    crd = (
        CRD_WITH_CHOICES.split("    schema:")[0]
        .replace("as.a.io", "a@s.a.io")
        .replace("kind: A,", "kind: A@,")
    )
    resource = "apiVersion: a.io/v1\nkind: A399\nmetadata: {name: a@}\n"
    text = numbered(f"---\n{crd}", 400) + numbered(f"---\n{resource}", 30000)
    assert report("lint", write(tmp_path, {"a.yaml": text}) / "a.yaml")["status"] != 2


@pytest.mark.skipif(SANITIZED, reason="too slow")
def test_links_that_fan_out(tmp_path):
    for level in range(25):
        (tmp_path / f"d{level}").mkdir()
        for name in "ab" if level else "":
            (tmp_path / f"d{level - 1}" / name).symlink_to(f"../d{level}")
    done = run("lint", write(tmp_path, CHART))
    assert done.returncode == 2 and "following its links" in done.stderr
