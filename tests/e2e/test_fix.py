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
    assert findings("lint", path, "--fix", "--disable", "dead-value", cwd=folder) == []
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


def left_alone(folder, text):
    """The one finding of a file that --fix does not change."""
    path = write(folder, {"object.yaml": text}) / "object.yaml"
    (found,) = findings("lint", "object.yaml", "--fix", cwd=folder)
    assert path.read_text() == text
    assert "fixable" not in found
    return found


SERVICE = "apiVersion: v1\nkind: Service\nmetadata:\n  name: demo\nspec:\n  ports:\n    - port: 80\n"


@pytest.mark.parametrize("key", ["namespace", "serviceType", "clusterIps2", "replicaCount"])
def test_a_field_is_not_pushed_into_the_selector_above_it(tmp_path, key):
    found = left_alone(tmp_path, SERVICE + f"  selector:\n    app: demo\n  {key}: a\n")
    assert found["rule"] == "unknown-field"


def test_a_field_is_not_pushed_into_an_empty_map(tmp_path):
    left_alone(tmp_path, POD + "  nodeSelector:\n  priorityClass: high\n")


def test_a_label_goes_back_into_the_selector(tmp_path):
    fix(write(tmp_path, {"s.yaml": SERVICE + "  selector:\n    app: demo\n  tier: web\n"}))
    assert (tmp_path / "s.yaml").read_text().endswith("    app: demo\n    tier: web\n")


HEAD = "apiVersion: %s\nkind: %s\nmetadata:\n  name: demo\n"
TWO_READINGS = {
    "a dash too many": (
        HEAD % ("networking.k8s.io/v1", "NetworkPolicy")
        + "spec:\n  podSelector: {}\n  egress:\n  - to:\n    - podSelector: {}\n    - ports: [{port: 53}]\n",
        "take the `-` off line 10",
    ),
    "text or key": (
        HEAD % ("v1", "ConfigMap") + "data:\n  a.yaml: |\n    port: 80\n   debug: none\n",
        "line 8 by 1 space to the right",
    ),
    "a key with no value": (
        HEAD % ("example.com/v1", "Widget") + "spec:\n  disk:\n    size: 1\n   keep:\nstatus: {}\n",
        "line 8 by 1 space to the right",
    ),
    "no schema": (
        HEAD % ("example.com/v1", "Widget") + "spec:\n  disk:\n    size: 1\n      keep: 2\n",
        "line 8 by 4 spaces to the left",
    ),
}


@pytest.mark.parametrize(("text", "choice"), TWO_READINGS.values(), ids=TWO_READINGS)
def test_two_sound_readings_are_shown_and_neither_is_written(tmp_path, text, choice):
    advice = left_alone(tmp_path, text)["help"]
    assert advice.startswith("either move") and choice in advice


def test_a_warning_is_no_reason_to_edit(tmp_path):
    found = left_alone(tmp_path, POD + "      args:\n        - --a\n          - --b\n")
    assert found["rule"] == "folded-item"


def test_a_command_that_kubectl_wrapped_is_one_text(tmp_path):
    command = f"        - curl https://example.com/{'a' * 36} | tar -xzf\n          - -C /data\n"
    assert not findings("lint", cwd=write(tmp_path, {"pod.yaml": POD + "      args:\n" + command}))


def test_a_block_that_took_in_the_keys_below_it_moves_alone(tmp_path):
    labels = "%slabels:\n%s  app: demo\n  finalizers: []\nspec:"
    fix(write(tmp_path, {"pod.yaml": POD.replace("spec:", labels % ("", ""))}))
    assert (tmp_path / "pod.yaml").read_text() == POD.replace("spec:", labels % ("  ", "  "))


def test_the_number_is_the_one_that_a_person_would_write(tmp_path):
    line = "  imagePullSecrets: {{ .Values.names | toYaml | trim | nindent %d }}\n"
    fix(chart(tmp_path, line % 2, "names: []\n"))
    assert (tmp_path / "templates/pod.yaml").read_text() == POD + line % 4


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ("indent after spaces", "start the action with `{{-` and pipe it to `nindent 4`"),
        ("a number too small", "indent by 8 instead of 6"),
        ("a trimmed item", "indent by 6 instead of 4"),
        ("a trim marker", "take the `-` out of the trim marker in line 9"),
    ],
)
def test_the_help_describes_the_fix(tmp_path, fault, advice):
    found = findings("lint", cwd=chart(tmp_path, TEMPLATE_FAULTS[fault][0], VALUES))
    assert [f["help"] for f in found if f.get("fixable")] == [advice]


def test_a_block_is_not_moved_to_suit_a_made_up_value(tmp_path):
    """Despite its name, `env` may hold more containers, and then the chart works."""
    template = "      env:\n        - name: A\n    {{- with .Values.env }}\n    {{- toYaml . | nindent 4 }}\n    {{- end }}\n"
    before = contents(chart(tmp_path, template, "env: []\n"))
    run("lint", "--fix", cwd=tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("values", "width"), [("{}", 6), ("extraEnv: []", 8)])
def test_a_block_is_moved_only_if_the_chart_says_that_it_is_a_list(tmp_path, values, width):
    """At 6, a map would give the container more fields."""
    template = (
        "      env:\n        - name: A\n"
        "{{- with .Values.extraEnv }}\n{{- toYaml . | nindent %d }}\n{{- end }}\n"
    )
    run("lint", "--fix", cwd=chart(tmp_path, template % 6, values))
    assert (tmp_path / "templates/pod.yaml").read_text() == POD + template % width


ROLE = HEAD % ("rbac.authorization.k8s.io/v1", "Role") + (
    "rules:\n- apiGroups:\n  - apps\n  resources:\n  - deployments\n  verbs:\n  - get\n"
)
VARIABLE = (
    POD
    + "      env:\n        - name: A\n          valueFrom:\n            fieldRef:\n              fieldPath: spec.nodeName\n"
)


@pytest.mark.parametrize(
    ("sound", "line", "slipped"),
    [
        (ROLE, "  - deployments", " - deployments"),
        (VARIABLE, "  fieldRef:", "fieldRef:"),
        (VARIABLE, "fieldRef:", "  fieldRef:"),
    ],
)
def test_the_edit_keeps_to_the_habits_of_the_file(tmp_path, sound, line, slipped):
    fix(write(tmp_path, {"object.yaml": sound.replace(line, slipped)}))
    assert (tmp_path / "object.yaml").read_text() == sound
