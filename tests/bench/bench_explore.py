"""`preflight lint` of every branch against `helm lint` of one, and two cores against one."""

import os
import shutil
import tempfile
from pathlib import Path

from measure import PREFLIGHT, compare, show

LISTS = ("tolerations", "topologySpreadConstraints", "hostAliases", "imagePullSecrets")
MAPS = ("nodeSelector", "affinity", "securityContext", "dnsConfig")
FEATURES = ("cache", "logs", "metrics", "tracing")

HELPERS = """\
{{- define "labels" -}}
app.kubernetes.io/instance: {{ .Values.nameOverride | default .Release.Name }}
{{- with .Values.commonLabels }}
{{ toYaml . }}
{{- end }}
{{- end }}
"""


def optional(key: str) -> str:
    return (
        f"      {{{{- with $own.{key} }}}}\n"
        f"      {key}: {{{{- toYaml . | nindent 8 }}}}\n"
        "      {{- end }}\n"
    )


def per_feature(indent: int, lines: str) -> str:
    return "".join(
        f"{{{{- if $own.{name}.enabled }}}}\n"
        + "".join(f"{' ' * indent}{line}\n" for line in lines.replace("@", name).splitlines())
        + "{{- end }}\n"
        for name in FEATURES
    )


def deployment(name: str) -> str:
    """21 branches, as in a typical Deployment."""
    return f"""\
{{{{- $own := .Values.{name} }}}}
{{{{- if $own.enabled }}}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {name}
  labels: {{{{- include "labels" . | nindent 4 }}}}
spec:
  selector:
    matchLabels: {{app: {name}}}
  template:
    metadata:
      labels: {{app: {name}}}
    spec:
{"".join(map(optional, LISTS + MAPS))}\
      containers:
        - name: app
          image: example.com/{name}:1
          args:
{per_feature(12, "- --@")}\
          volumeMounts:
{per_feature(12, "- name: @" + chr(10) + "  mountPath: /@")}\
      volumes:
{per_feature(8, "- name: @" + chr(10) + "  emptyDir: {}")}\
{{{{- end }}}}
"""


def write_chart(folder: Path, components: int) -> Path:
    names = [f"part{number}" for number in range(components)]
    own = (
        "  enabled: true\n"
        + "".join(f"  {key}: []\n" for key in LISTS)
        + "".join(f"  {key}: {{}}\n" for key in MAPS)
        + "".join(f"  {name}: {{enabled: false}}\n" for name in FEATURES)
    )
    (folder / "templates").mkdir(parents=True)
    (folder / "Chart.yaml").write_text("apiVersion: v2\nname: bench\nversion: 1.0.0\n")
    (folder / "values.yaml").write_text("".join(f"{name}:\n{own}" for name in names))
    (folder / "templates" / "_helpers.tpl").write_text(HELPERS)
    for name in names:
        (folder / "templates" / f"{name}.yaml").write_text(deployment(name))
    return folder


def against_helm(chart: Path) -> None:
    helm = os.environ.get("HELM3") or shutil.which("helm")
    if not helm:
        print("helm is not on PATH: lint is not compared with it")
        return
    theirs, ours = compare([helm, "lint", chart], [PREFLIGHT, "lint", chart])
    ratio = theirs.seconds / ours.seconds
    show("lint of 420 arms, against helm lint", f"{ratio:.1f}x ({ours})", "1x")


def on_two_cores(what: str, path: Path) -> None:
    command = [PREFLIGHT, "lint", str(path), "-j"]
    twice = ["/bin/sh", "-c", '"$@" & "$@"; wait', "sh", *command, "1"]
    one, two, both = compare([*command, "1"], [*command, "2"], twice, runs=11)
    show(f"{what}, two cores against one", f"{one.seconds / two.seconds:.2f}x ({two})", "1.7x")
    show("  the machine's own gain: two runs at once", f"{2 * one.seconds / both.seconds:.2f}x", "-")


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        against_helm(write_chart(folder / "typical", 10))
        on_two_cores("a chart of 21,000 arms", write_chart(folder / "large", 500))
        for number in range(100):
            write_chart(folder / "repository" / f"chart{number}", 5)
        on_two_cores("100 charts", folder / "repository")


if __name__ == "__main__":
    main()
