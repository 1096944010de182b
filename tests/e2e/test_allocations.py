"""Fails each allocation of a small run in turn. The run must give its usual answer, or exit 2 and
say that memory ran out."""

import os
import subprocess
from pathlib import Path

import pytest
from support import SANITIZED, run, write

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitizer brings its own allocator")

MANIFEST = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {a: 1}\n"
CHART = {
    "Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n",
    "values.yaml": "enabled: false\ndata: {a: 'yes'}\n",
    "templates/a.yaml": """apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ regexFind "[a-z]+" (fromYaml "a: b").a }}
data: {{- toYaml .Values.data | nindent 2 }}
{{- if .Values.enabled }}
  b: 1
{{- end }}
""",
}
RUNS = {
    "manifest": ({"a.yaml": MANIFEST}, "lint .", 1),
    "json": ({"a.yaml": MANIFEST}, "lint a.yaml --format json", 1),
    "chart": (CHART, "lint .", 1),
    "render": (CHART, "render .", 0),
    "dockerfile": ({"Dockerfile": 'FROM ubuntu:22.04\nCMD ["/sbin/init"]\n'}, "lint .", 1),
}


@pytest.fixture(scope="module")
def allocator(tmp_path_factory):
    library = tmp_path_factory.mktemp("allocator") / "failing.so"
    source = Path(__file__).with_name("failing_allocator.c")
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, source], check=True)
    return str(library)


@pytest.mark.parametrize(("files", "command", "status"), RUNS.values(), ids=RUNS)
def test_a_failed_allocation_is_survived_or_named(tmp_path, allocator, files, command, status):
    log = tmp_path / "log"
    env = {"LD_PRELOAD": allocator, "ALLOCATION_LOG": str(log)}
    usual = run(*command.split(), "-j", "1", cwd=write(tmp_path / "tree", files), env=env, timeout=300)
    assert usual.returncode == status
    records = log.read_text().split("\0")[:-1]
    assert len(records) > 100
    outcomes = set(zip(map(os.waitstatus_to_exitcode, map(int, records[1::2])), records[::2], strict=True))
    wrong = {(code, text) for code, text in outcomes if code != 2 or "memory" not in text}
    assert wrong <= {(status, usual.stdout)}
