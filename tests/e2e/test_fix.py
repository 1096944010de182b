"""--fix and --diff: the edit, that nothing else changes, and when there must be no edit."""

import codecs

import pytest
from samples import chart_yaml
from support import findings, report, run, write

POD = """apiVersion: v1
kind: Pod
metadata:
  name: demo
spec:
  containers:
    - name: demo
      image: demo
"""


def chart(folder, template, values="{}", helpers=""):
    files = {"Chart.yaml": chart_yaml("demo"), "values.yaml": values, "templates/pod.yaml": POD + template}
    return write(folder, files | {"templates/_helpers.tpl": helpers})


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def fix(folder, path="."):
    """Fixes, and checks that the result is clean and stays as it is."""
    assert run("lint", path, cwd=folder).returncode == 1
    assert run("lint", path, "--fix", cwd=folder).returncode == 0
    fixed = contents(folder)
    assert findings("lint", path, "--fix", cwd=folder) == []
    assert contents(folder) == fixed


SELECTOR = "  {{- with .Values.nodeSelector }}\n  nodeSelector:\n%s\n  {{- end }}\n"
GOOD_SELECTOR = SELECTOR % "    {{- toYaml . | nindent 4 }}"
TEMPLATE_FAULTS = {
    "indent after spaces": (SELECTOR % "    {{ toYaml . | indent 4 }}", GOOD_SELECTOR),
    "indent for nindent": (SELECTOR % "    {{- toYaml . | indent 4 }}", GOOD_SELECTOR),
    "no indent at all": (SELECTOR % "    {{ toYaml . }}", GOOD_SELECTOR),
    "a number too small": (
        "      resources:\n        {{- toYaml .Values.resources | nindent 6 }}\n",
        "      resources:\n        {{- toYaml .Values.resources | nindent 8 }}\n",
    ),
    "a trim marker": (
        "      {{- if .Values.tty -}}\n      tty: true\n      {{- end }}\n",
        "      {{- if .Values.tty }}\n      tty: true\n      {{- end }}\n",
    ),
    "a glued item that repeats keys": (
        "      args:\n        - a\n    {{- if .Values.b -}}\n    - name: b\n      image: b\n"
        "      args:\n        - b\n    {{- end }}\n",
        "      args:\n        - a\n    {{- if .Values.b }}\n    - name: b\n      image: b\n"
        "      args:\n        - b\n    {{- end }}\n",
    ),
    "lines in an arm": (
        "      env:\n        - name: A\n      {{- if .Values.b }}\n      - name: B\n"
        "        value: b\n      {{- end }}\n        - name: C\n",
        "      env:\n        - name: A\n      {{- if .Values.b }}\n        - name: B\n"
        "          value: b\n      {{- end }}\n        - name: C\n",
    ),
    "a trimmed item": (
        "  tolerations:\n    {{- range .Values.tolerations }}\n"
        "    - {{ toYaml . | nindent 4 | trim }}\n    {{- end }}\n",
        "  tolerations:\n    {{- range .Values.tolerations }}\n"
        "    - {{ toYaml . | nindent 6 | trim }}\n    {{- end }}\n",
    ),
}
VALUES = """nodeSelector: {}
resources: {limits: {cpu: 1}}
tolerations: [{key: a, operator: Exists}]
tty: false
b: false
"""


@pytest.mark.parametrize(("bad", "good"), TEMPLATE_FAULTS.values(), ids=TEMPLATE_FAULTS)
def test_template_fault(tmp_path, bad, good):
    fix(chart(tmp_path, bad, VALUES))
    assert (tmp_path / "templates/pod.yaml").read_text() == POD + good


def test_a_fault_that_another_hides_is_fixed_in_the_same_run(tmp_path):
    block = "  {{- with .Values.%s }}\n  %s:\n    {{ toYaml . | indent 4 }}\n  {{- end }}\n"
    template = block % (("nodeSelector",) * 2) + block % (("securityContext",) * 2)
    values = "nodeSelector: {a: b, c: d}\nsecurityContext: {runAsUser: 1, fsGroup: 1}\n"
    fix(chart(tmp_path, template, values))
    assert (tmp_path / "templates/pod.yaml").read_text().count("nindent 4") == 2


def test_a_swallowed_separator_is_restored(tmp_path):
    template = "{{- if .Values.b -}}\n---\n" + POD.replace("demo", "b") + "{{- end }}\n"
    fix(chart(tmp_path, template, VALUES))
    assert (tmp_path / "templates/pod.yaml").read_text() == POD + template.replace(" -}}", " }}")


def test_a_checksum_of_the_edited_file_may_change(tmp_path):
    digest = '{{ include "demo/templates/pod.yaml" . | sha256sum | quote }}'
    settings = f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a}}\ndata:\n  sum: {digest}\n"
    chart(tmp_path, TEMPLATE_FAULTS["indent for nindent"][0], "nodeSelector: {a: b}\n")
    fix(write(tmp_path, {"templates/settings.yaml": settings}))


def test_a_helper_is_moved_at_its_call(tmp_path):
    helpers = '{{- define "limits" -}}\nlimits:\n  cpu: 1\n{{- end }}\n'
    template = '      resources:\n{{- include "limits" . | nindent 6 }}\n'
    fix(chart(tmp_path, template, helpers=helpers))
    assert (tmp_path / "templates/pod.yaml").read_text() == POD + template.replace("6", "8")
    assert (tmp_path / "templates/_helpers.tpl").read_text() == helpers


def test_no_fix_may_change_what_another_branch_means(tmp_path):
    """`privileged` is right under `securityContext`, which one branch leaves out."""
    template = (
        "      {{- if .Values.probe }}\n      livenessProbe:\n        exec: {command: [ok]}\n"
        "      {{- else }}\n      securityContext:\n        runAsUser: 1\n      {{- end }}\n"
        "        privileged: true\n"
    )
    before = contents(chart(tmp_path, template, "probe: false\n"))
    assert report("lint", "--fix", cwd=tmp_path)["status"] == 1
    assert contents(tmp_path) == before


def test_operator_template(tmp_path):
    template = POD + (
        "      resources:\n        {{- .Spec.Resources | yaml | nindent 8 }}\n"
        "      env:\n        - name: A\n      {{- if .Spec.Debug }}\n"
        "%s- name: B\n      {{- end }}\n      tty: {{ .Spec.Terminal }}\n"
    )
    fix(write(tmp_path, {"pod.yaml": template % (" " * 6)}))
    assert (tmp_path / "pod.yaml").read_text() == template % (" " * 8)


BAD_POD = POD + "      resources:\n      limits:  # é\n        cpu: 1\n      tty: true"
GOOD_POD = POD + "      resources:\n        limits:  # é\n          cpu: 1\n      tty: true"
SAVED_AS = {
    "plain": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_plain_yaml_keeps_its_other_bytes_and_its_mode(tmp_path, save):
    path = write(tmp_path, {"pod.yaml": save(BAD_POD)}) / "pod.yaml"
    path.chmod(0o640)
    fix(tmp_path, "pod.yaml")
    assert path.read_bytes() == save(GOOD_POD)
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_template_keeps_its_line_endings(tmp_path):
    bad, good = TEMPLATE_FAULTS["lines in an arm"]
    path = chart(tmp_path, bad, VALUES) / "templates/pod.yaml"
    path.write_bytes(SAVED_AS["crlf"](POD + bad))
    fix(tmp_path)
    assert path.read_bytes() == SAVED_AS["crlf"](POD + good)


def test_diff_and_help_show_the_edit_and_write_nothing(tmp_path):
    before = contents(chart(tmp_path, TEMPLATE_FAULTS["indent after spaces"][0], VALUES))
    assert "+    {{- toYaml . | nindent 4 }}\n" in run("lint", "--diff", cwd=tmp_path).stdout
    assert "{{- toYaml . | nindent 4 }}" in run("lint", cwd=tmp_path).stdout
    assert contents(tmp_path) == before


def test_a_fault_that_another_file_brings_on_is_fixed(tmp_path):
    chart(tmp_path, SELECTOR % "    {{- toYaml . | nindent 2 }}")
    write(tmp_path, {"templates/z.yaml": '{{ $_ := set .Values "nodeSelector" (dict "disk" "ssd") }}'})
    fix(tmp_path)
    assert (tmp_path / "templates/pod.yaml").read_text() == POD + GOOD_SELECTOR
