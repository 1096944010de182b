"""`preflight render` and `lint` against Helm, on a generated chart of typical size."""

import os
import shutil
import tempfile
from pathlib import Path

from measure import PREFLIGHT, compare, show

COMPONENTS = 12

HELPERS = """{{- define "name" -}}
{{ printf "%s-%s" .root.Release.Name .name | trunc 63 | trimSuffix "-" }}
{{- end -}}
{{- define "labels" -}}
app.kubernetes.io/name: {{ .name }}
app.kubernetes.io/instance: {{ .root.Release.Name }}
{{- end -}}
"""

TEMPLATE = """{{- $context := dict "root" . "name" "NAME" }}
{{- with .Values.NAME }}
{{- if .enabled }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "name" $context }}
  labels: {{- include "labels" $context | nindent 4 }}
spec:
  replicas: {{ .replicas }}
  selector:
    matchLabels: {{- include "labels" $context | nindent 6 }}
  template:
    metadata:
      labels: {{- include "labels" $context | nindent 8 }}
      {{- with .annotations }}
      annotations: {{- tpl (toYaml .) $ | nindent 8 }}
      {{- end }}
    spec:
      {{- with .nodeSelector }}
      nodeSelector: {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
      - name: main
        image: "{{ .image.repository }}:{{ .image.tag | default $.Chart.Version }}"
        env:
        {{- range $name, $value := .env }}
        - name: {{ $name }}
          value: {{ $value | quote }}
        {{- end }}
        resources: {{- toYaml .resources | nindent 10 }}
{{- if .service.enabled }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "name" $context }}
spec:
  selector: {{- include "labels" $context | nindent 4 }}
  ports:
  - port: {{ .service.port }}
{{- end }}
{{- end }}
{{- end }}
"""

SETTINGS = [
    "enabled: true",
    "replicas: 2",
    'image: {repository: registry.example/app, tag: ""}',
    'annotations: {release: "{{ .Release.Name }}"}',
    "nodeSelector: {}",
    "env: {LEVEL: info, PORT: 8080, MODE: fast}",
    "resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {memory: 128Mi}}",
    "service: {enabled: true, port: 80}",
]
COMMENT = "  # What this setting does, and when to change it, as charts say above every key.\n"


def write_chart(chart: Path) -> None:
    names = [f"part{number}" for number in range(COMPONENTS)]
    settings = "".join(f"{COMMENT}  {setting}\n" for setting in SETTINGS)
    (chart / "templates").mkdir()
    (chart / "Chart.yaml").write_text("apiVersion: v2\nname: app\nversion: 1.0.0\n")
    (chart / "values.yaml").write_text("".join(f"{name}:\n{settings}" for name in names))
    (chart / "templates/_helpers.tpl").write_text(HELPERS)
    for name in names:
        (chart / f"templates/{name}.yaml").write_text(TEMPLATE.replace("NAME", name))


def main(chart: Path, helm: str) -> None:
    write_chart(chart)
    theirs, ours = compare([helm, "template", chart], [PREFLIGHT, "render", chart], runs=21)
    show("render, against helm template", f"{theirs.seconds / ours.seconds:.1f}x ({ours})", "15x")
    show("  memory, against Helm's", f"{ours.mib / theirs.mib:.2f}x (Helm: {theirs})", "0.5x")
    theirs, ours = compare([helm, "lint", chart], [PREFLIGHT, "lint", chart], runs=11)
    ratio = theirs.seconds / ours.seconds
    show("lint of every branch, against helm lint", f"{ratio:.1f}x ({ours})", "1x")


if __name__ == "__main__":
    found = shutil.which(os.environ.get("HELM3", "helm"))
    if found:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch), found)
    else:
        print("rendering against Helm: skipped, as helm is not on PATH")
