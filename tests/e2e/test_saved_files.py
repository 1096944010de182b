"""Every reader, on files as editors save them: the clean result, or a message that names the cause."""

import pytest
from support import ROOT, run, write

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  a: 1\n"
FILES = {
    "my app/Café 1.YAML": MAP,
    "chärt 1/Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n",
    "chärt 1/values.yaml": "a: 1\n",
    "chärt 1/templates/A b.YML": MAP.replace("a: 1", 'a: {{ include "a" . }}'),
    "chärt 1/templates/_a.tpl": '{{- define "a" -}}\n{{ .Values.a }}\n{{- end }}\n',
    "my values.YAML": "a: true\n",
    "image/Dockerfile": 'FROM ubuntu:22.04\nRUN a \\\n  b\nCMD ["/sbin/init"]\n',
    "facts.YAML": (ROOT / "examples/cluster.yaml").read_text(),
    "plugin.yaml": (ROOT / "examples/zero-pods/device-plugin.yaml").read_text(),
    "packs/A.YAML": "apiVersion: preflight/v1\nkind: RulePack\nname: a\ncomponents:\n- id: a\n  title: it\n"
    "  match: [{image: '*'}]\n  mounts: [{path: /opt, at: same, why: it must}]\n",
    "config": "version: 1\nexclude: [my app]\n",
    "kubeconfig": "current-context: absent\ncontexts:\n- name: b\n  context: {cluster: c}\n",
}
CHART = ["lint", "chärt 1"]
READERS = {
    "my app/Café 1.YAML": (["lint", "my app"], "wrong-type"),
    "chärt 1/Chart.yaml": (CHART, "wrong-type"),
    "chärt 1/values.yaml": (CHART, "wrong-type"),
    "chärt 1/templates/A b.YML": (CHART, "wrong-type"),
    "chärt 1/templates/_a.tpl": (CHART, "wrong-type"),
    "my values.YAML": ([*CHART, "-f", "my values.YAML"], "boolean"),
    "image/Dockerfile": (["lint", "image"], "/sbin/init"),
    "facts.YAML": (["check", "plugin.yaml", "--facts", "facts.YAML"], "zero-pods"),
    "packs/A.YAML": (["lint", "plugin.yaml", "--rules", "packs"], "/opt"),
    "config": (["lint", "my app", "plugin.yaml", "--config", "config"], ""),
    "kubeconfig": (["check", "plugin.yaml", "--kubeconfig", "kubeconfig"], "absent"),
    "baseline": (["lint", "my app", "--baseline", "baseline"], ""),
}
# The words of the message, where one may take the place of the clean result.
FORMS = {
    "CRLF": (lambda text: text.replace("\n", "\r\n").encode(), None),
    "BOM": (lambda text: text.encode("utf-8-sig"), None),
    "UTF-16": (lambda text: text.encode("utf-16"), "UTF-16"),
    "UTF-16 without a BOM": (lambda text: text.encode("utf-16-le"), "UTF-16"),
    "UTF-32": (lambda text: text.encode("utf-32"), "UTF-32"),
    "Latin-1": (lambda text: text.encode() + b"# caf\xe9\n", "UTF-8"),
    "tabs": (lambda text: text.replace("\n  ", "\n\t").encode(), "tab"),
}


@pytest.mark.parametrize("name", READERS)
def test_clean_or_named(tmp_path, name):
    def outcome():
        done = run(*arguments, "--format", "short", cwd=tmp_path)
        return done.returncode, done.stdout + done.stderr

    arguments, expected = READERS[name]
    run("lint", "my app", "--write-baseline", "--baseline", "baseline", cwd=write(tmp_path, FILES))
    text, clean = (tmp_path / name).read_text(), outcome()
    assert expected in clean[1]
    for form, (save, cause) in FORMS.items():
        write(tmp_path, {name: save(text)})
        status, output = outcome()
        assert (status, output) == clean or (status and cause and cause in output), form


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"kustomization.yaml": "resources: [templates/a.yaml]\n"},
        {"Chart.yaml": FILES["chärt 1/Chart.yaml"]},
    ],
)
def test_documents_that_are_lost_behind_a_lone_cr(tmp_path, files):
    def errors(text):
        write(tmp_path, {**files, "templates/a.yaml": text.encode()})
        return run("lint", "--format", "short", cwd=tmp_path).stdout.splitlines()

    maps = [f"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n" for name in "abc"]
    [error] = errors("---\n# next\n".join(maps).replace("\n", "\r"))
    assert "no document after the first" in error
    assert errors("---\n".join(maps).replace("\n", "\r\n")) == []
    assert errors(f"# only one\n---\n{maps[0]}---\n".replace("\n", "\r")) == []


def test_indentation_copied_from_a_web_page(tmp_path):
    done = run("lint", write(tmp_path, {"a.yaml": MAP.replace("  name", "\xa0\xa0name")}))
    assert done.returncode == 1 and "no-break spaces" in done.stdout


@pytest.mark.parametrize("name", ["a.yaml", ".preflight.yaml"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [("version:\xa01\nkind: Pod\n", "no-break space"), ("```yaml\nkind: Pod\n```\n", "Markdown")],
)
def test_text_copied_from_a_web_page(tmp_path, name, text, cause):
    done = run("lint", "a.yaml", cwd=write(tmp_path, {"a.yaml": MAP, name: text}))
    assert done.returncode and cause in done.stdout + done.stderr


def test_a_kustomization_that_does_not_parse_is_named(tmp_path):
    files = {"a.yaml": MAP, "kustomization.yaml": "resources:\n\t- a.yaml\n"}
    assert "kustomization.yaml:2:1" in run("lint", cwd=write(tmp_path, files)).stdout


CHART = {"Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n", "templates/NOTES.txt": ""}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"values.schema.json": "{}".encode("utf-16")}, "saved as UTF-16"),
        ({".helmignore": "*.bak\n".encode("utf-16")}, "Helm sees no pattern"),
        ({"values.YAML": "a: 1\n"}, "spelt `values.yaml`"),
        ({"Chart.yaml": None, "Chart.YAML": CHART["Chart.yaml"]}, "spelt `Chart.yaml`"),
    ],
)
def test_what_helm_would_not_read_is_named(tmp_path, files, words):
    write(tmp_path, {name: text for name, text in (CHART | files).items() if text is not None})
    assert words in run("lint", tmp_path).stdout


@pytest.mark.parametrize("name", ["Chart.lock", "requirements.lock"])
@pytest.mark.parametrize(
    ("text", "status"),
    [
        (b"<<<<<<< HEAD\ndigest: a\n=======\ndigest: b\n>>>>>>> main\n", 1),
        (b"# caf\xe9\ndigest: a\n", 1),
        (b"dependencies: [a]\n", 1),
        (b"dependencies: [{name: a, tags: 3}]\n", 1),
        (b"generated: 2020-01-01\n", 1),
        (b"", 0),
        (b"dependencies: [null, {name: a, version: 1}]\ngenerated: 2020-01-01T00:00:00Z\nother: 1\n", 0),
    ],
)
def test_a_lock_file_that_helm_refuses(tmp_path, name, text, status):
    write(tmp_path, {**CHART, name: text})
    for command in ("lint", "render"):
        done = run(command, tmp_path)
        assert done.returncode == status and (name in done.stdout + done.stderr) == bool(status)


def test_lines_that_end_in_cr_alone(tmp_path):
    pod = "apiVersion: v1\rkind: Pod\rmetadata: {name: a}\rspec:\r  containers:\r  - name: a\r    image: a\r"
    chart = {"c/Chart.yaml": "apiVersion: v2\rname: c\rversion: 1.0.0\r", "c/values.yaml": "a: 1\rb: c: d\r"}
    write(tmp_path, {**chart, "pod.yaml": (pod + "   args: [b]\r").encode()})
    assert "values.yaml:2:" in run("lint", "c", "--format", "short", cwd=tmp_path).stdout
    assert "pod.yaml:8:" in run("lint", "pod.yaml", "--format", "short", cwd=tmp_path).stdout
    run("lint", "pod.yaml", "--fix", cwd=tmp_path)
    assert (tmp_path / "pod.yaml").read_bytes() == (pod + "    args: [b]\r").encode()
