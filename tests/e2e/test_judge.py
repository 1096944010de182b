"""What a fault on another branch is worth: a case for each cell of the table, and for each test
that tells our own values from the chart's faults. Most come with a twin that is real."""

import random
import re
import shutil

import pytest
from samples import chart_yaml, config_map, crd
from support import TESTDATA, findings, write

MAP = config_map("app")
POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: app\nspec:\n  containers:\n  - name: app\n    image: app:1\n"
MOUNT = "    volumeMounts: [{name: keys, mountPath: /keys}]\n"
VOLUME = "  volumes: [{name: keys, emptyDir: {}}]\n"
BROKEN = "   labels: {}\n"
WORKLOAD = (
    "  selector: {matchLabels: {a: b}}\n"
    "  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: c}]}}\n"
)
INGRESS = "kind: Ingress\nmetadata: {name: app}\nspec:\n"


def when(condition, text):
    return f"{{{{- if {condition} }}}}\n{text}{{{{- end }}}}\n"


def chart(folder, template, values, **more):
    files = {"Chart.yaml": chart_yaml(), "values.yaml": values, "templates/a.yaml": template}
    return write(folder, {**files, **more})


def verdicts(folder):
    """Of the findings that the search made."""
    return [f"{f['severity']} {f['rule']}" for f in findings("lint", folder) if f.get("witness")]


CASES = {
    # The table.
    "own text behind two switches": (
        POD + when("and .Values.a .Values.b", "    colour: red\n"),
        "{a: false, b: false}",
        "error unknown-field",
    ),
    "a mount behind one setting and its guard": (
        when(".Values.run", POD + when(".Values.tls", MOUNT)),
        "{run: false, tls: false}",
        "error dangling-mount",
    ),
    "a mount behind independent settings": (
        POD + when(".Values.a", MOUNT) + when("not .Values.b", VOLUME),
        "{a: false, b: false}",
        "warning dangling-mount",
    ),
    "a required value is no independent setting": (
        when("not .Values.id", '{{ fail "set id" }}\n') + POD + when(".Values.a", MOUNT),
        '{a: false, id: ""}',
        "error dangling-mount",
    ),
    "a volume behind a blank companion": (
        POD + when(".Values.a", MOUNT) + when(".Values.source", VOLUME),
        '{a: false, source: ""}',
        "warning dangling-mount",
    ),
    "a blank that only takes the mount away": (
        POD + when("and .Values.a (not .Values.own)", MOUNT),
        '{a: false, own: ""}',
        "error dangling-mount",
    ),
    "a key that two settings each write": (
        MAP + "data:\n" + when(".Values.a", "  k: a\n") + when(".Values.b", "  k: b\n"),
        "{a: true, b: false}",
        "note duplicate-key",
    ),
    "a key that one setting writes again": (
        MAP + "data:\n  k: a\n" + when(".Values.b", "  k: b\n"),
        "b: false",
        "warning duplicate-key",
    ),
    "a list that one setting replaces": (
        POD + when(".Values.a", "    args: [a]\n") + when(".Values.b", "    args: [b]\n"),
        "{a: true, b: false}",
        "error duplicate-key",
    ),
    "a bad value behind a switch": (
        POD + when(".Values.a", "    ports: [{containerPort: 70000}]\n"),
        "a: false",
        "warning invalid-port",
    ),
    "a field that waits for its value": (
        POD
        + when(".Values.a", "    livenessProbe:\n      {{- toYaml .Values.livenessProbe | nindent 6 }}\n"),
        "{a: false, livenessProbe: {}}",
        None,
    ),
    # Guessed settings.
    "an emptied default": (MAP + when("not .Values.size", BROKEN), "size: large", None),
    "another type than the default": (MAP + when('kindIs "bool" .Values.size', BROKEN), "size: large", None),
    "a version that is long gone": (
        MAP + when('semverCompare "<1.14" .Values.target', BROKEN),
        "target: 1.30.0",
        None,
    ),
    "a version of the chart's own product": (
        MAP + when('semverCompare "<7.0" .Values.tag', BROKEN),
        "tag: 8.1.0",
        "error yaml-syntax",
    ),
    "false for a text that is not set": (
        MAP + "data:\n  a: |\n    b\n" + when(".Values.extra", "    {{- .Values.extra | nindent 4 }}\n"),
        "extra: false",
        None,
    ),
    "punctuation with a meaning in one place": (
        MAP + "data:\n  a: {{ .Values.class }}\n" + when('eq .Values.class "-"', "  b: none\n"),
        "class: fast",
        None,
    ),
    "the name of a type": (
        POD
        + when(
            'and .Values.more (eq (printf "%T" .Values.more) "string")',
            "{{ tpl .Values.more . | indent 2 }}\n",
        ),
        'more: ""',
        None,
    ),
    "a format string": (
        MAP
        + '{{- $name := default (printf "%s-%s" "a" "b") .Values.name }}\ndata:\n  a: {{ $name }}\n'
        + when('eq $name "other"', "  b: c\n"),
        'name: ""',
        None,
    ),
    "a constant that the value is compared with": (
        MAP + when('eq (lower .Values.mode) "ha"', BROKEN),
        "mode: single",
        "error yaml-syntax",
    ),
    "a word put into a list of volumes": (
        POD
        + MOUNT
        + "  volumes:\n  {{- with .Values.volumes }}{{ toYaml . | nindent 2 }}{{ end }}\n"
        + when('not (contains "keys" (toString .Values.volumes))', "  - {name: keys, emptyDir: {}}\n"),
        "volumes: []",
        None,
    ),
    "a scalar that is only dumped": (MAP + "data:\n  a: {{ toYaml .Values.level }}\n  b: c\n", "", None),
    "a map that is ranged over": (
        POD
        + "{{- range $name, $c := .Values.sidecars }}\n  - name: {{ $name }}\n    image: {{ $c.image }}\n{{- end }}\n",
        "",
        None,
    ),
    # Text of ours.
    "a sibling's name": (
        POD
        + "    ports: {{ toJson .Values.ports }}\n"
        + '{{- range .Values.ports }}{{ if eq .name "web" }}{{ end }}{{ end }}\n',
        "ports: [{name: web, containerPort: 80}, {name: admin, containerPort: 81}]",
        None,
    ),
    "a key that is made from a second item like the first": (
        MAP + "data:\n{{- range .Values.keys }}\n  key-{{ .id }}: a\n{{- end }}\n",
        "keys: [{id: a}]",
        None,
    ),
    "a key that no map has": (
        MAP + when(".Values.use", 'data: {a: {{ hasKey (get .Values.stores .Values.use) "a" | quote }}}\n'),
        '{stores: {main: {}}, use: ""}',
        None,
    ),
    "volumes that replace the chart's own": (
        POD
        + MOUNT
        + "{{- if .Values.volumes }}\n  volumes: {{ toYaml .Values.volumes | nindent 2 }}\n{{- else }}\n"
        + VOLUME
        + "{{- end }}\n",
        "volumes: []",
        None,
    ),
    "a mount whose volumes are lost": (
        POD + MOUNT + VOLUME + when(".Values.a", "  volumes: [{name: tmp, emptyDir: {}}]\n"),
        "a: false",
        "error duplicate-key",
    ),
    "rules for the API that is served": (
        '{{- if .Capabilities.APIVersions.Has "networking.k8s.io/v1" }}\napiVersion: networking.k8s.io/v1\n'
        "{{- else }}\napiVersion: extensions/v1beta1\n{{- end }}\n"
        + INGRESS
        + "  defaultBackend: {service: {name: a, port: {number: 80}}}\n"
        + when(".Values.rules", "  rules:\n  {{- toYaml .Values.rules | nindent 4 }}\n"),
        "rules: []",
        None,
    ),
    "an apiVersion of ours": (
        "apiVersion: {{ .Values.api }}\n"
        + INGRESS
        + "  defaultBackend: {service: {name: a, port: {number: 80}}}\n"
        + when('eq .Values.api "extensions/v1beta1"', "  tls: []\n"),
        "api: networking.k8s.io/v1",
        None,
    ),
    "a default in the form of a newer setting": (
        MAP + "data:\n" + when(".Values.path", "  host: {{ first .Values.hosts }}\n"),
        "hosts: [{host: a}]",
        None,
    ),
    "a map whose keys are ports": (
        MAP
        + "data: {{ toJson .Values.tcp }}\n---\n"
        + POD
        + "    ports:\n{{- range $port, $_ := .Values.tcp }}\n    - containerPort: {{ $port }}\n{{- end }}\n",
        "tcp: {}\n#  9000: a\n",
        None,
    ),
    "one value for two kinds": (
        "".join(
            f"---\napiVersion: apps/v1\nkind: {kind}\nmetadata: {{name: a}}\nspec:\n{WORKLOAD}"
            "  {{- with .Values.updateStrategy }}\n  updateStrategy:\n    {{- toYaml . | nindent 4 }}\n  {{- end }}\n"
            for kind in ("StatefulSet", "DaemonSet", "StatefulSet")
        ).replace("name: a}", "generateName: a}"),
        "updateStrategy: {}",
        None,
    ),
    "a field of another kind": (
        "apiVersion: apps/v1\nkind: {{ if .Values.everywhere }}DaemonSet{{ else }}Deployment{{ end }}\nmetadata: {name: a}\nspec:\n"
        + WORKLOAD
        + when(".Values.hold", "  paused: true\n"),
        "{everywhere: false, hold: false}",
        "warning unknown-field",
    ),
    "settings behind one `or`": (
        when(
            "or .Values.a .Values.b",
            POD + when(".Values.a", "    args: [a]\n") + when(".Values.b", "    args: [b]\n"),
        ),
        "{a: false, b: false}",
        "warning duplicate-key",
    ),
    "a name that values.yaml gives": (
        MAP + when(".Values.again", "---\n" + config_map("{{ .Values.name }}")),
        "{again: false, name: app}",
        "warning duplicate-object",
    ),
    "more settings than a user changes": (
        MAP + when("and " + " ".join(f".Values.{name}" for name in "abcdefgh"), BROKEN),
        "".join(f"{name}: false\n" for name in "abcdefgh"),
        "warning yaml-syntax",
    ),
    "a text beside the fields of an example": (
        MAP
        + "data:\n{{- range .Values.boards }}\n  {{ .name }}:\n"
        + when(".json", "    {{ quote .json }}\n")
        + when(".file", "    {{ quote .file }}\n")
        + "{{- end }}\n",
        "boards: []\n#  - name: a\n#    json: b\n",
        "warning yaml-syntax",
    ),
    "entries of a type that we guessed": (
        MAP + 'data:\n{{- range $k, $v := .Values.gates }}\n  {{ $k }}: {{ printf "%t" $v }}\n{{- end }}\n',
        "gates: {}",
        None,
    ),
    "a map among the items of a list": (
        POD.replace("kind: Pod", 'kind: {{ default "Pod" .Values.is }}').replace(
            "  containers:\n",
            "  containers:\n" + when(".Values.more", "  {{- toYaml .Values.more | nindent 2 }}\n"),
        ),
        "",
        None,
    ),
    "a key that is made from nothing": (
        MAP
        + when(
            ".Values.a",
            'data: {a: {{ hasKey (get .Values.all (tpl "{{ .Values.first }}" . | default "")) "a" | quote }}}\n',
        ),
        "{a: false, all: {main: {}}}",
        None,
    ),
    "a map where a custom kind's list goes on": (
        'apiVersion: gateway.networking.k8s.io/v1\nkind: {{ default "HTTPRoute" .Values.is }}\nmetadata: {name: a}\nspec:\n  rules:\n'
        + when(".Values.more", "    {{- toYaml .Values.more | nindent 4 }}\n")
        + "    - backendRefs: [{name: a, port: 80}]\n",
        "",
        None,
    ),
    "a field of an item of ours": (
        POD
        + "    env:\n{{- range .Values.vars }}\n    - name: {{ .name }}\n"
        + when(".valueFrom", "      valueFrom:\n      {{ toYaml .valueFrom | indent 8 }}\n")
        + "{{- end }}\n",
        "",
        "error yaml-syntax",
    ),
    "a mount that goes with a value that its field refuses": (
        POD
        + MOUNT
        + "    ports: {{ toJson .Values.ports }}\n"
        + when('not (has "none" .Values.ports)', VOLUME),
        "ports: [{containerPort: 80}]",
        None,
    ),
    "items that the template wraps itself": (
        POD
        + '{{- $all := list }}{{ range .Values.pullSecrets }}{{ $all = append $all (dict "name" .) }}{{ end }}\n'
        + "  imagePullSecrets: {{ toJson $all }}\n",
        "pullSecrets: []",
        None,
    ),
    "a word that printf puts on a line of its own": (
        POD
        + "    readinessProbe:\n      tcpSocket:\n"
        + '{{- printf "port: %v" (tpl (toString (.Values.at | default 80)) .) | nindent 8 }}\n'
        + when(".Values.at", ""),
        "",
        None,
    ),
    "an argument that its user will set": (
        MAP + when(".Values.a", "data: {a: {{ .Values.token | b64enc }}}\n"),
        "a: false",
        None,
    ),
    "an argument of printf that its user will set": (
        MAP + when(".Values.a", 'data: {a: {{ printf "%s:80" .Values.server | quote }}}\n'),
        "a: false",
        None,
    ),
    "a chain that breaks halfway": (
        MAP + when(".Values.a", "data: {a: {{ .Values.srvice.port | quote }}}\n"),
        "a: false",
        "warning template-error",
    ),
    "a switch in an environment variable": (
        POD + when(".Values.debug", "    env:\n    - name: DEBUG\n      value: {{ .Values.debug }}\n"),
        "debug: false",
        "error wrong-type",
    ),
    "a map beside its key": (
        MAP + when(".Values.notes", "  annotations:\n  {{- toYaml .Values.notes | nindent 2 }}\n"),
        "notes: {}\n# notes:\n#   team: tools\n",
        "error misplaced-key",
    ),
    "a value that names an API which is gone": (
        POD + when('eq .Values.api "extensions/v1beta1"', "    colour: red\n"),
        'api: ""',
        None,
    ),
    "a value that names an API which is served": (
        POD + when('eq .Values.api "apps/v1"', "    colour: red\n"),
        'api: ""',
        "error unknown-field",
    ),
    "two items of ours that are alike": (
        "{{- range .Values.members }}\n---\n" + config_map("m-{{ sha1sum .user }}") + "{{- end }}\n",
        "members: []\n# members:\n#   - user: ann\n",
        None,
    ),
    "one name for every item": (
        "{{- range .Values.members }}\n---\n" + MAP + "data: {a: {{ .user }}}\n{{- end }}\n",
        "members: []\n# members:\n#   - user: ann\n",
        "error duplicate-object",
    ),
    "more items below a comment": (
        "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: {name: a}\nrules:\n"
        "  - apiGroups: [apps]\n    resources: [deployments]\n    verbs:\n      - get\n"
        "{{- with .Values.more }}\n  # More\n  {{- toYaml . | nindent 2 }}\n{{- end }}\n",
        "more:",
        None,
    ),
    "a word where lines are pasted": (
        POD.replace(
            "  containers:\n",
            '  containers:\n  {{- if not .Values.more }}{{ required "set it" .Values.more }}{{ end }}\n'
            "  {{ .Values.more | nindent 2 | trim }}\n",
        ),
        "more:",
        None,
    ),
    "a key that the template writes around our value": (
        "apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: a}\n"
        "spec:\n  podSelector: {}\n  ingress:\n  - from:\n"
        + when(
            ".Values.podSelector",
            '    - podSelector:\n        matchLabels: {{- include "show" (dict "value" .Values.podSelector) | nindent 10 }}\n',
        )
        + '{{- define "show" }}{{ if typeIs "string" .value }}{{ .value }}{{ else }}{{ toYaml .value }}{{ end }}{{ end }}',
        "# podSelector:\n#   team: a\npodSelector: {}",
        None,
    ),
    "a text whose switch is beside it": (
        POD + when(".Values.cluster.key", MOUNT) + when(".Values.cluster.run", VOLUME),
        'cluster: {run: false, key: ""}',
        "warning dangling-mount",
    ),
    "two copies of an example that is blank": (
        POD
        + "  volumes:\n"
        + when(
            ".Values.run",
            "{{- range .Values.disks }}\n  - name: disk-{{ .source.name }}\n    configMap: {name: a}\n{{- end }}\n",
        ),
        '{run: false, disks: [{source: {name: ""}}]}',
        None,
    ),
    "a volume that waits for its source": (
        POD
        + when(".Values.keep", "  volumes:\n  - name: data\n    {{- toYaml .Values.disk | nindent 4 }}\n"),
        "{keep: false, disk: {}}",
        None,
    ),
    "claims for a kind that was chosen too": (
        "apiVersion: apps/v1\nkind: {{ if .Values.everywhere }}DaemonSet{{ else }}StatefulSet{{ end }}\nmetadata: {name: a}\nspec:\n"
        + WORKLOAD
        + when(".Values.keep", "  volumeClaimTemplates: []\n"),
        "{everywhere: false, keep: false}",
        None,
    ),
    "claims for a kind that is a value": (
        "apiVersion: apps/v1\nkind: {{ .Values.is }}\nmetadata: {name: a}\nspec:\n"
        + WORKLOAD
        + when(".Values.keep", "  volumeClaimTemplates: []\n"),
        "{is: DaemonSet, keep: false}",
        "warning unknown-field",
    ),
    "claims for a kind that is fixed": (
        "apiVersion: apps/v1\nkind: DaemonSet\nmetadata: {name: a}\nspec:\n"
        + WORKLOAD
        + when(".Values.keep", "  volumeClaimTemplates: []\n"),
        "keep: false",
        "error unknown-field",
    ),
    "two ways to set one list of an entry": (
        "{{- range $name, $job := .Values.jobs }}\n---\n"
        + POD.replace("name: app\nspec", "name: {{ $name }}\nspec")
        + when("hasKey $.Values.shared $name", "    args: [a]\n")
        + when("$job.own", "    args: [b]\n")
        + "{{- end }}\n",
        "{jobs: {}, shared: {}}",
        "warning duplicate-key",
    ),
    "a placeholder behind a switch": (
        POD + when(".Values.a", "  serviceAccountName: {{ .Values.account }}\n"),
        '{a: false, account: "[name of the account]"}',
        None,
    ),
    "a list in quotes behind a switch": (
        POD + when(".Values.a", "  serviceAccountName: {{ .Values.account }}\n"),
        '{a: false, account: "[a, b]"}',
        "error wrong-type",
    ),
    "an item that says nothing": (
        POD
        + "    volumeMounts:\n{{- range $i, $_ := .Values.keys }}\n    - {name: key{{ $i }}, mountPath: /{{ $i }}}\n{{- end }}\n"
        + "  volumes:\n{{- range $i, $key := .Values.keys }}\n"
        + when("$key.secret", "  - name: key{{ $i }}\n    secret: {{ toJson $key.secret }}\n")
        + "{{- end }}\n",
        "keys: []",
        None,
    ),
    "a gap in a map that we began to fill": (
        POD
        + when(
            ".Values.sidecar.name",
            "  - name: {{ .Values.sidecar.name }}\n    image: {{ .Values.sidecar.image.path }}\n",
        ),
        "sidecar: {}",
        None,
    ),
    "JSON where a string is due": (
        MAP + when(".Values.config", "data:\n  config: {{ .Values.config }}\n"),
        'config: ""',
        "warning wrong-type",
    ),
}


@pytest.mark.parametrize(("template", "values", "verdict"), CASES.values(), ids=CASES)
def test_verdict(tmp_path, template, values, verdict):
    assert verdicts(chart(tmp_path, template, values)) == ([verdict] if verdict else [])


@pytest.mark.parametrize(("shared", "expected"), [("false", []), ("true", ["error duplicate-object"])])
def test_only_one_subchart_is_asked_for_a_shared_object(tmp_path, shared, expected):
    files = {}
    for name, default in (("one", "false"), ("two", shared)):
        files[f"charts/{name}/Chart.yaml"] = f"{{apiVersion: v2, name: {name}, version: 1.0.0}}"
        files[f"charts/{name}/values.yaml"] = f"shared: {default}"
        files[f"charts/{name}/templates/a.yaml"] = when(".Values.shared", config_map("shared"))
    assert verdicts(chart(tmp_path, MAP, "", **files)) == expected


def test_a_key_behind_a_blank_is_for_the_user_to_fill_in(tmp_path):
    pod = POD + "    env: [{name: A, valueFrom: {secretKeyRef: {name: app, key: login}}}]\n"
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: app}\nstringData:\n  a: b\n"
    files = {"templates/secret.yaml": secret + when(".Values.login", "  login: me\n")}
    for values, severity in (('login: ""', "note"), ("login: false", "warning")):
        [found] = findings("lint", chart(tmp_path / severity, pod, values, **files), rule="dangling-key")
        assert found["severity"] == severity


SWITCH_NAMES = [
    "enabled",
    "enable",
    "create",
    "enableDebug",
    "deployAgent",
    "debug",
    "kind",
    "apiVersion",
    "x",
]
FILE_NAMES = ["patch", "os-patch-agent", "test", "old", "tests/a", "example", "crds", "z"]


def random_pod(rng, names):
    """Three switches around the parts of a pod, which may or may not fit together."""

    def perhaps(text):
        condition = rng.choice(["{}", "not {}", "and {} {}", "or {} {}"])
        return when(condition.format(*(f".Values.{name}" for name in rng.sample(names, 2))), text)

    faults = [
        "    colour: red\n",
        "     tty: true\n",
        "    tty: [a]\n",
        "    ports: [{containerPort: 70000}]\n",
    ]
    parts = [perhaps("    args: [a]\n"), perhaps(rng.choice([*faults, "    args: [b]\n"])), perhaps(MOUNT)]
    return POD + "".join(parts) + perhaps(VOLUME)


def places(folder):
    return sorted((f["rule"], f["severity"], f["line"]) for f in findings("lint", folder))


def test_renaming_switches_and_files_changes_no_verdict(tmp_path):
    seen = set()
    for seed in range(20):
        results = []
        for attempt in range(3):
            rng = random.Random(f"{seed} {attempt}")
            names = [f"part{i}.{rng.choice(SWITCH_NAMES)}" for i in range(3)]
            values = "".join(re.sub(r"(.*)\.(.*)", r"\1: {\2: false}\n", name) for name in names)
            files = {"Chart.yaml": chart_yaml(), "values.yaml": values}
            files[f"templates/{rng.choice(FILE_NAMES)}.yaml"] = random_pod(random.Random(seed), names)
            results.append(places(write(tmp_path / f"{seed}-{attempt}", files)))
        assert results[0] == results[1] == results[2], f"seed {seed}"
        seen |= {severity for _, severity, _ in results[0]}
    assert {"error", "warning"} <= seen


def test_renaming_the_switches_of_a_larger_chart_changes_no_verdict(tmp_path):
    original = TESTDATA / "branches" / "faulty"
    for word in ("active", "enableIt"):
        renamed = shutil.copytree(original, tmp_path / word)
        for file in (path for path in renamed.rglob("*") if path.is_file()):
            file.write_text(re.sub(r"\b(enabled|create)\b", word, file.read_text()))
        assert places(renamed) == places(original)


@pytest.mark.parametrize(("shipped", "severity"), [("other.example", "note"), ("acme.example", "warning")])
def test_a_chart_may_count_on_another_product(tmp_path, shipped, severity):
    issuer = "apiVersion: acme.example/v1\nkind: Issuer\nmetadata: {name: a}\n"
    files = {"crds/a.yaml": crd("Card", shipped, {"type": "object"})}
    [found] = findings("lint", chart(tmp_path, issuer, "", **files), rule="missing-crd")
    assert found["severity"] == severity


def test_a_chart_that_asks_for_values_may_have_other_blanks(tmp_path):
    pod = POD + "    ports:\n    - containerPort: {{ .Values.port }}\n"
    asks = '# {{ required "set id" .Values.id }}\n'
    assert not findings("lint", chart(tmp_path / "asks", pod + asks, "port:\nid:"), rule="missing-field")
    [found] = findings("lint", chart(tmp_path / "silent", pod, "port:"), rule="missing-field")
    assert found["severity"] == "error"
    assert "`required`" in found["help"]


def test_a_helper_that_prints_its_argument_is_not_the_place(tmp_path):
    helper = '{{- define "show" }}\n{{- toYaml .value }}\n{{- end }}\n'
    use = '  labels: {{- include "show" (dict "value" .Values.notes) | nindent 2 }}\n'
    values = "notes: {}\n# notes:\n#   team: tools\n"
    folder = chart(tmp_path, MAP + when(".Values.notes", use), values, **{"templates/_h.tpl": helper})
    assert {f["file"].rsplit("/", 1)[1] for f in findings("lint", folder)} == {"a.yaml"}


@pytest.mark.parametrize(
    ("template", "advice"),
    [
        (
            "apiVersion: autoscaling/v1\nkind: HorizontalPodAutoscaler\nmetadata: {name: a}\n"
            "spec: {maxReplicas: 2, scaleTargetRef: {kind: Deployment, name: a}, metrics: []}\n",
            "use `apiVersion: autoscaling/v2`",
        ),
        ("apiVersion: networking.k8s.io/v1\n" + INGRESS + "  defaultBackend: {target: a}\n", "replace it"),
    ],
)
def test_the_help_keeps_a_setting_that_has_no_field(tmp_path, template, advice):
    [found] = findings("lint", chart(tmp_path, template, ""), rule="unknown-field")
    assert found["help"].startswith(advice)


@pytest.mark.parametrize(("condition", "count"), [("not (empty .Values.modes)", 0), (".Values.run", 1)])
def test_an_older_name_may_be_the_fallback(tmp_path, condition, count):
    either = f"{{{{ if {condition} }}}}{{{{ first .Values.modes }}}}{{{{ else }}}}{{{{ .Values.mode }}}}{{{{ end }}}}"
    folder = chart(tmp_path, MAP + f'data: {{a: "{either}"}}\n', "{modes: [a], run: true}")
    assert len(findings("lint", folder, rule="undefined-value")) == count


@pytest.mark.parametrize(("annotations", "count"), [("{helm.sh/hook: test}", 0), ("{}", 1)])
def test_a_selector_is_not_meant_for_the_pod_of_a_test(tmp_path, annotations, count):
    pod = POD.replace("spec:", f"  labels: {{a: b}}\n  annotations: {annotations}\nspec:")
    policy = (
        "---\napiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: a, namespace: other}\n"
        "spec: {podSelector: {matchLabels: {a: b}}}\n"
    )
    assert len(findings("lint", chart(tmp_path, pod + policy, ""), rule="namespace-mismatch")) == count


def test_an_example_may_repeat_its_key(tmp_path):
    template = "{{- range .Values.extra }}\n---\n{{ toYaml . }}\n{{- end }}\n"
    example = "  # extra:\n  #   - {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n"
    assert verdicts(chart(tmp_path / "sound", template, "extra: []\n" + example)) == []
    broken = template.replace("{{- end", BROKEN + "{{- end")
    assert verdicts(chart(tmp_path / "broken", broken, "extra: []\n" + example))


@pytest.mark.parametrize(("asked", "severity"), [("domain", "note"), ("other", "error")])
def test_a_blank_that_another_file_asks_for_is_never_sent(tmp_path, asked, severity):
    asks = {"templates/b.yaml": when(f"not .Values.{asked}", '{{ fail "set it" }}\n')}
    folder = chart(tmp_path, config_map("shop.{{ .Values.domain }}"), '{domain: "", other: ""}', **asks)
    [found] = findings("lint", folder, rule="invalid-name")
    assert found["severity"] == severity


@pytest.mark.parametrize(("kind", "severity"), [("ConfigMap", "note"), ("Secret", "warning")])
def test_a_chart_that_makes_no_secret_leaves_them_to_its_user(tmp_path, kind, severity):
    pod = POD + "    envFrom:\n    - secretRef:\n        name: {{ .Release.Name }}-login\n"
    other = {"templates/b.yaml": f"apiVersion: v1\nkind: {kind}\nmetadata:\n  name: tls\n"}
    found = findings("lint", chart(tmp_path, pod, "", **other), rule="dangling-name")
    assert [f["severity"] for f in found] == [severity]


@pytest.mark.parametrize(("key", "verdict"), [("rules", []), ("tls", ["warning invalid-ingress"])])
def test_an_ingress_among_several_waits_for_its_hosts(tmp_path, key, verdict):
    item = "host: {{ quote . }}" if key == "rules" else "hosts: [{{ quote . }}]"
    template = (
        "{{- $all := .Values.extra }}\n"
        "{{- if .Values.ingress.enabled }}{{ $all = prepend $all .Values.ingress }}{{ end }}\n"
        "{{- range $i, $each := $all }}\n---\napiVersion: networking.k8s.io/v1\n"
        + INGRESS.replace("app", '"app-{{ $i }}"')
        + f"  {key}:\n  {{{{- range $each.hosts }}}}\n  - {item}\n  {{{{- end }}}}\n{{{{- end }}}}\n"
    )
    values = "ingress: {enabled: false, hosts: []}\nextra: []\n  # - className: edge\n"
    assert verdicts(chart(tmp_path, template, values)) == verdict


@pytest.mark.parametrize(("listed", "severity"), [("", "warning"), ("files: false", "error")])
def test_a_switch_that_only_a_slip_reads(tmp_path, listed, severity):
    template = POD + when(".Values.files", MOUNT) + when(".Values.auth.files", VOLUME)
    folder = chart(tmp_path, template, f"auth: {{files: false}}\n{listed}\n")
    assert [f["severity"] for f in findings("lint", folder, rule="dangling-mount")] == [severity]


@pytest.mark.parametrize(("shown", "severity"), [("keys", "warning"), ("other", "error")])
def test_a_volume_that_an_example_leaves_to_the_user(tmp_path, shown, severity):
    volumes = when(".Values.more", "  volumes: {{ toYaml .Values.more | nindent 2 }}\n")
    values = f"a: false\nmore: []\n  # - name: {shown}\n  #   claimName: mine\n"
    folder = chart(tmp_path, POD + when(".Values.a", MOUNT) + volumes, values)
    assert [f["severity"] for f in findings("lint", folder, rule="dangling-mount")] == [severity]


@pytest.mark.parametrize(("printed", "verdict"), [("own", []), ("other", ["error yaml-syntax"])])
def test_false_stands_for_a_text_that_printf_takes(tmp_path, printed, verdict):
    template = MAP + when(".Values.own", f'data:\n  k: {{{{ printf "%s" .Values.{printed} }}}}\n')
    assert verdicts(chart(tmp_path, template, "{own: false, other: true}")) == verdict


@pytest.mark.parametrize(("bucket", "verdict"), [("null", []), ("3", ["error yaml-syntax"])])
def test_a_fallback_that_is_made_of_a_blank(tmp_path, bucket, verdict):
    data = 'data:\n  k: {{ default (printf "%s-logs" .Values.bucket) .Values.own }}\n'
    folder = chart(tmp_path, MAP + when(".Values.a", data), f"a: false\nbucket: {bucket}\nown:\n")
    assert verdicts(folder) == verdict


@pytest.mark.parametrize(("other", "verdict"), [("", []), (MAP, ["error missing-field"])])
def test_a_branch_of_a_chart_that_prints_no_objects(tmp_path, other, verdict):
    more = {"templates/b.yaml": other}
    assert verdicts(chart(tmp_path, when(".Values.a", "size: 1\n"), "a: false", **more)) == verdict


@pytest.mark.parametrize(("file", "severity"), [("ci/a-values.yaml", "note"), ("values.yaml", "warning")])
def test_test_values_for_another_namespace(tmp_path, file, severity):
    template = (
        "apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: {{ .Release.Name }}\n---\n"
        "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\nmetadata: {name: app}\n"
        "roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}\n"
        "subjects:\n- kind: ServiceAccount\n  name: {{ .Release.Name }}\n"
        "  namespace: {{ .Values.home | default .Release.Namespace }}\n"
    )
    folder = chart(tmp_path, template, 'home: ""', **{file: "home: shop"})
    assert [f["severity"] for f in findings("lint", folder, rule="namespace-mismatch")] == [severity]


@pytest.mark.parametrize(
    ("name", "severity"), [("override_me", "note"), ("Fill me in", "note"), ("change_log", "error")]
)
def test_a_placeholder_in_plain_words(tmp_path, name, severity):
    folder = chart(tmp_path, config_map("{{ quote .Values.name }}"), f"name: {name}")
    assert [f["severity"] for f in findings("lint", folder, rule="invalid-name")] == [severity]


@pytest.mark.parametrize(("offered", "severity"), [("painted", "warning"), ("other", "error")])
def test_a_switch_that_is_read_under_a_misspelled_name(tmp_path, offered, severity):
    template = POD + when(".Values.pod.paintd", "    colour: red\n")
    folder = chart(tmp_path, template, f"pod: {{{offered}: false}}")
    assert verdicts(folder) == [f"{severity} unknown-field"]


def test_a_key_that_a_slip_reads_is_not_put_into_a_map_of_texts(tmp_path):
    def annotated(name, path):
        dump = f"{{{{- with .Values.{path} }}}}\n  annotations:\n    {{{{- toYaml . | nindent 4 }}}}\n{{{{- end }}}}\n"
        return f"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n" + dump

    template = annotated("a", "notes") + "---\n" + annotated("b", "notes.annotations")
    assert verdicts(chart(tmp_path, template, "notes: {}")) == []


def test_a_required_that_stands_for_fail_is_not_got_past(tmp_path):
    refusal = when("and .Values.host .Values.claim", '{{ required "set only one" .Values.never }}\n')
    item = "  - {name: data, emptyDir: {}}\n"
    template = refusal + POD + "  volumes:\n" + when(".Values.host", item) + when(".Values.claim", item)
    assert verdicts(chart(tmp_path, template, "{host: true, claim: false}")) == []


def test_an_item_of_ours_that_is_merged_into_an_object(tmp_path):
    template = (
        '{{- define "base" -}}\nmetadata:\n  labels: {kind: extra}\n{{- end }}\n'
        '{{- $base := fromYaml (include "base" .) }}\n'
        "{{- range .Values.things }}\n---\n{{ toYaml (merge . $base) }}\n{{- end }}\n"
    )
    assert verdicts(chart(tmp_path, template, "things: []")) == []


def test_a_job_without_its_api_version_is_still_a_job(tmp_path):
    job = "kind: Job\nmetadata: {name: app}\nspec:\n  template:\n    spec:\n      restartPolicy: Never\n"
    folder = chart(tmp_path, job + "      containers: [{name: c, image: c}]\n", "")
    assert [f["rule"] for f in findings("lint", folder)] == ["missing-field"]


@pytest.mark.parametrize(
    ("key", "verdict"), [("PASTE THE KEY", []), (".Release.Name", ["error yaml-syntax"])]
)
def test_a_placeholder_in_braces(tmp_path, key, verdict):
    template = MAP + when(".Values.a", "data:\n  k: {{ .Values.key }}\n")
    assert verdicts(chart(tmp_path, template, f'a: false\nkey: "{{{{{key}}}}}"\n')) == verdict


def test_a_second_item_does_not_spoil_yaml_that_is_given_as_text(tmp_path):
    template = POD + "    env:\n{{- range .Values.vars }}\n    - {{ . }}\n{{- end }}\n"
    assert verdicts(chart(tmp_path, template, 'vars: []\n# - "{ name: A, value: b }"\n')) == []
