"""Ten times as much of one thing must cost at most 13 times the time and memory."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import PREFLIGHT, Command, compare, show
from samples import workload, workloads

Builder = Callable[[Path, int], Command]


def manifests(folder: Path, count: int, fault: bool = False) -> Command:
    (folder / "all.yaml").write_text(workloads(count, fault))
    return ["lint", folder / "all.yaml"]


def findings(folder: Path, count: int) -> Command:
    return manifests(folder, count, fault=True)


def objects_on_one_line(folder: Path, count: int) -> Command:
    maps = [{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": f"m{n}"}} for n in range(count)]
    (folder / "all.json").write_text("".join(map(json.dumps, maps)))
    return ["lint", folder / "all.json"]


def chart(folder: Path, values: str, templates: list[str]) -> Command:
    (folder / "Chart.yaml").write_text("apiVersion: v2\nname: bench\nversion: 1.0.0\n")
    (folder / "values.yaml").write_text(values)
    (folder / "templates").mkdir()
    for number, text in enumerate(templates):
        (folder / "templates" / f"t{number}.yaml").write_text(text)
    return ["lint", folder]


def templates(folder: Path, count: int) -> Command:
    values = "".join(f"part{n}:\n  enabled: {'true' if n % 2 else 'false'}\n" for n in range(count))
    texts = [f"{{{{- if .Values.part{n}.enabled }}}}\n{workload(n)}{{{{- end }}}}\n" for n in range(count)]
    return chart(folder, values, texts)


def values_keys(folder: Path, count: int) -> Command:
    values = "enabled: true\nsettings:\n" + "".join(f"  key{n}: value{n}\n" for n in range(count))
    text = (
        "{{- if .Values.enabled }}\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n"
        "data:\n  {{- toYaml .Values.settings | nindent 2 }}\n{{- end }}\n"
    )
    return chart(folder, values, [text])


def faults_on_a_branch(folder: Path, count: int) -> Command:
    values = "mode: none\nsettings:\n" + "".join(f"  key{n}: {n}\n" for n in range(count))
    text = (
        '{{- if eq .Values.mode "a/b" }}\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n'
        "data:\n  {{- toYaml .Values.settings | nindent 2 }}\n{{- end }}\n"
    )
    return chart(folder, values, [text])


def nodes(folder: Path, count: int) -> Command:
    (folder / "all.yaml").write_text(workloads(20))
    (folder / "facts.yaml").write_text(
        "".join(
            f"---\napiVersion: v1\nkind: Node\nmetadata:\n  name: node-{n}\n  labels:\n"
            f"    kubernetes.io/hostname: node-{n}\n    kubernetes.io/os: linux\n"
            for n in range(count)
        )
    )
    return ["check", folder / "all.yaml", "--facts", folder / "facts.yaml"]


CASES: list[tuple[str, Builder, int]] = [
    ("objects", manifests, 1000),
    ("objects on one line", objects_on_one_line, 1000),
    ("templates", templates, 100),
    ("values keys", values_keys, 2000),
    ("faults on a branch", faults_on_a_branch, 2000),
    ("nodes", nodes, 2000),
    ("findings", findings, 1000),
]

if __name__ == "__main__":
    for what, build, count in CASES:
        with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
            small, large = compare(
                [PREFLIGHT, *build(Path(first), count), "-j", "1"],
                [PREFLIGHT, *build(Path(second), 10 * count), "-j", "1"],
            )
        figure = f"{large.seconds / small.seconds:.1f}x time, {large.mib / small.mib:.1f}x memory"
        show(f"ten times the {what} ({large})", figure, "13x")
