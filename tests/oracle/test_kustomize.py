"""Random overlays build to the same bytes, or are refused alike, in preflight and in kubectl.

OVERLAYS=100-900 runs other seeds. No tree names a remote base, so kubectl dials nothing.
"""

import os
import subprocess

import overlays
import pytest
import support

FIRST, LAST = map(int, os.environ.get("OVERLAYS", "1-150").split("-"))


def kubectl_build(folder, *flags):
    command = ["kubectl", "kustomize", folder, *flags]
    return subprocess.run(command, capture_output=True, text=True, env=support.environment(), check=False)


def assert_same_build(folder, *kubectl_flags, flags=()):
    """Returns whether kubectl builds it."""
    theirs, ours = kubectl_build(folder, *kubectl_flags, *flags), support.run("render", folder, *flags)
    assert ours.returncode == theirs.returncode, f"{folder}\n{theirs.stderr}\n{ours.stderr}"
    assert ours.stdout == theirs.stdout, folder
    return theirs.returncode == 0


@pytest.mark.parametrize("first", range(FIRST, LAST + 1, 25))
def test_generated_overlays(tmp_path, first):
    seeds = range(first, min(first + 25, LAST + 1))
    trees = [support.write(tmp_path / str(seed), overlays.generate(seed)) for seed in seeds]
    built = sum([assert_same_build(tree / "top") for tree in trees])
    assert built >= len(seeds) // 2, "too few trees build to compare much"


@pytest.mark.parametrize(
    "text",
    [
        "resources: [../map.yaml]",
        "resources: [link.yaml]",
        "configMapGenerator: [{name: a, files: [../map.yaml]}]",
        "resources: [own.yaml]\npatches: [{path: ../map.yaml}]",
    ],
)
def test_a_file_outside_the_folder(tmp_path, text):
    config_map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
    support.write(
        tmp_path, {"map.yaml": config_map, "top/own.yaml": config_map, "top/kustomization.yaml": text}
    )
    (tmp_path / "top/link.yaml").symlink_to("../map.yaml")
    assert not assert_same_build(tmp_path / "top")
    assert assert_same_build(tmp_path / "top", flags=["--load-restrictor", "LoadRestrictionsNone"])


@pytest.mark.parametrize(
    "text", ["a\n      b", "a \n      b", "a\n      b ", "a\tb\n      c", "\U0001f600\n      b"]
)
def test_a_folded_text_with_an_indented_line(tmp_path, text):
    config_map = f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a}}\ndata:\n  a: >-\n    {text}\n"
    assert assert_same_build(
        support.write(tmp_path, {"a.yaml": config_map, "kustomization.yaml": "resources: [a.yaml]"})
    )


@pytest.mark.parametrize("merge", ["override", "merge", "replace"])
def test_helm_charts(tmp_path, merge):
    chart = {
        "name": "app",
        "releaseName": "one",
        "namespace": "home",
        "includeCRDs": True,
        "valuesFile": "prod.yaml",
        "valuesInline": {"a": "inline", "b": "inline"},
        "valuesMerge": merge,
        "additionalValuesFiles": ["last.yaml"],
    }
    files = {
        "kustomization.yaml": overlays.to_yaml({"namePrefix": "p-", "helmCharts": [chart]}),
        "prod.yaml": "b: file\nc: file\n",
        "last.yaml": "d: last\n",
        "charts/app/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n",
        "charts/app/values.yaml": "{a: own, b: own, c: own, d: own}\n",
        "charts/app/crds/a.yaml": "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n",
        "charts/app/templates/map.yaml": "apiVersion: v1\nkind: ConfigMap\n"
        "metadata: {name: {{ .Release.Name }}, namespace: {{ .Release.Namespace }}}\n"
        "data: {{ toJson .Values }}\n",
    }
    assert assert_same_build(support.write(tmp_path, files), "--enable-helm", "--helm-command", support.HELM3)


def test_merge_keys_from_an_openapi_file(tmp_path):
    parts = {"x-kubernetes-patch-merge-key": "id", "x-kubernetes-patch-strategy": "merge", "type": "array"}
    widget = {
        "properties": {"parts": parts | {"items": {"type": "object"}}},
        "x-kubernetes-group-version-kind": [{"group": "example.com", "version": "v1", "kind": "Widget"}],
    }
    head = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n"
    files = {
        "kustomization.yaml": "resources: [w.yaml]\nopenapi: {path: api.yaml}\npatches: [{path: p.yaml}]\n",
        "api.yaml": overlays.to_yaml({"definitions": {"Widget": widget}}),
        "w.yaml": head + "parts: [{id: a, size: 1}, {id: b}]\n",
        "p.yaml": head + "parts: [{id: c}, {id: a, color: red}]\n",
    }
    assert assert_same_build(support.write(tmp_path, files))


@pytest.mark.parametrize(
    "rest",
    [
        "  annotations: {a: first, b: first}\n  annotations: {b: second, c: second}\n",
        "  annotations: {a: first, a: second}\n",
        "data: {a: first, a: second}\n",
        "  annotations:\n    a: >\n      one\n        two\n    b: 2024-05-06\n    on: off\n",
        "data:\n  a: >\n    one\n      two\n    three\n    four\n\n      five\n",
        "data:\n  a: 2024-05-06\n  no: yes\n  c: [0755, 0x1f, 1e3, 1.0, ~, null, 1_000]\n",
    ],
)
def test_yaml_that_kustomize_reads_in_its_own_way(tmp_path, rest):
    text = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n" + rest
    assert_same_build(
        support.write(tmp_path, {"a.yaml": text, "kustomization.yaml": "resources: [a.yaml]\n"})
    )
