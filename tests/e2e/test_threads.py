"""Any number of threads gives the report that one gives. `make test-threads` runs this file under
ThreadSanitizer."""

import pytest
from samples import chart_yaml, config_map, crd, document
from support import ROOT, run, write

TEMPLATE = """apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "name" . }}-@
  labels: {{- toYaml .Values.labels | nindent 4 }}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers:
      - name: {{ regexReplaceAll "[^a-z]" .Release.Name "" | lower }}
        image: {{ tpl .Values.image . }}:{{ .Files.Get "values.yaml" | sha256sum }}
        {{- if and .Values.on@ (semverCompare ">1.20" .Capabilities.KubeVersion.Version) }}
        {{- $_ := set .Values.labels "b" (dateInZone "Jan" now "Europe/Oslo") }}
        tty: {{ .Values.on@ | quote }}
        {{- end }}
        {{- with .Values.resources }}
        resources:
        {{- toYaml . | nindent 8 }}
        {{- end }}
"""
PADDING = "# Long texts get an index, which the threads share.\n" * 120
CHART = {
    "Chart.yaml": chart_yaml(),
    "values.yaml": PADDING + "image: '{{ .Chart.Name }}'\nlabels: {a: 1}\nresources: {}\n",
    "values.schema.json": '{"properties": {"image": {"pattern": "^.+$"}}}',
    "templates/_name.tpl": '{{ define "name" }}{{ .Chart.Name | trunc 63 }}{{ end }}',
    **{f"templates/{i}.yaml": PADDING + TEMPLATE.replace("@", str(i)) for i in range(10)},
    "templates/crd.yaml": crd(
        "Toy", "toys.example", {"type": "object", "properties": {"a": {"type": "string"}}}
    ),
    "templates/toy.yaml": "{{ if .Values.toy }}\n"
    + document("toys.example/v1", "Toy", "t", spec={"b": 1})
    + "{{ end }}",
    **{
        f"templates/{n}.yaml": "{{ if .Values." + n + " }}\n" + config_map("twice") + "{{ end }}"
        for n in ("p", "q")
    },
    **{f"ci/{i}-values.yaml": f"on{i}: true\nlabels: {{ci{i}: [x]}}\n" for i in range(3)},
}
MANIFESTS = "".join(
    f"---\napiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a{i}}}\ndata: {{a: 1}}\n" for i in range(5000)
)
COMMANDS = [
    "lint a",
    "lint a --diff",
    "lint .",
    "render a",
    "lint many.yaml",
    "check . --facts {examples}/cluster.yaml",
    "lint {examples}",
    "check {examples} --facts {examples}/cluster.yaml",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_threads_change_nothing(tmp_path, command):
    for name in "abc":
        write(tmp_path / name, CHART)
        write(tmp_path / f"image-{name}", {"Dockerfile": 'FROM ubuntu:22.04\nCMD ["/sbin/init"]\n'})
    write(tmp_path, {"many.yaml": MANIFESTS})
    arguments = [word.format(examples=ROOT / "examples") for word in command.split()]
    one, many = (run(*arguments, "-j", jobs, cwd=tmp_path, timeout=300) for jobs in (1, 4))
    assert one.returncode < 2 and one.stdout
    assert (many.returncode, many.stdout) == (one.returncode, one.stdout)
