"""Runs many small templates through Helm or preflight in few processes.

A snippet's outcome is the bytes that it prints, or None if it fails the render.
"""

import base64
import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import support

CHART = "apiVersion: v2\nname: snippets\nversion: 1.2.3\n"
ENVIRONMENT = {"TZ": "UTC"}


@dataclass
class Snippet:
    """A template, and the values that it sees as its dot."""

    text: str
    values: object = None


def write_chart(folder, snippets):
    """Each of the numbered snippets is a partial whose output lands in one file, in base64."""
    files = {f"templates/_{n}.tpl": s.text for n, s in snippets.items()}
    calls = (
        f'r{n}: "{{{{ include "snippets/templates/_{n}.tpl" .Values.v{n} | b64enc }}}}"\n' for n in snippets
    )
    files["templates/all.yaml"] = "".join(calls)
    files["Chart.yaml"] = CHART
    values = {f"v{n}": s.values or {} for n, s in snippets.items()}
    files["values.yaml"] = json.dumps(values, ensure_ascii=False)
    return support.write(folder, files)


def read_results(output):
    found = re.findall(r'^r(\d+): "(.*)"$', output, re.MULTILINE)
    return {int(n): base64.b64decode(text) for n, text in found}


def run_helm(helm, *args):
    return subprocess.run(
        [helm, *map(str, args)],
        env=support.environment(ENVIRONMENT),
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
    )


def helm_outcomes(helm, snippets):
    """One failure ends a render, so `helm lint`, which takes many charts, finds those first."""
    with tempfile.TemporaryDirectory() as scratch:
        charts = [write_chart(Path(scratch, str(n)), {n: s}) for n, s in enumerate(snippets)]
        verdicts = run_helm(helm, "lint", *charts).stdout.split("==> Linting ")[1:]
        assert len(verdicts) == len(snippets)
        working = {n: s for n, s in enumerate(snippets) if "[ERROR] templates/: " not in verdicts[n]}
        done = run_helm(helm, "template", write_chart(Path(scratch, "all"), working))
    assert done.returncode == 0, done.stderr
    results = read_results(done.stdout)
    return [results.get(n) for n in range(len(snippets))]


def render(version, snippets):
    """Halves the batch until each failure stands alone."""
    with tempfile.TemporaryDirectory() as scratch:
        chart = write_chart(scratch, snippets)
        done = support.run("render", chart, "--helm-version", version, env=ENVIRONMENT)
    if done.returncode == 0 or len(snippets) <= 1:
        return read_results(done.stdout)
    items = list(snippets.items())
    half = len(items) // 2
    return render(version, dict(items[:half])) | render(version, dict(items[half:]))


def differences(version, snippets, expected):
    """A description of each snippet whose outcome in preflight is not the expected one."""
    results = render(version, {n: s for n, s in enumerate(snippets) if expected[n] is not None})
    for n, snippet in enumerate(snippets):
        if expected[n] is None:
            results |= render(version, {n: snippet})
    return [
        f"{s.text}\n  values:    {json.dumps(s.values)}\n"
        f"  helm {version}:    {expected[n]!r}\n  preflight: {results.get(n)!r}"
        for n, s in enumerate(snippets)
        if results.get(n) != expected[n]
    ]
