"""Fails each allocation of a small run in turn. The run must give its usual answer, or exit 2 and
say that memory ran out. Of a longer run an even sample is tried, or all with ALLOCATIONS=all."""

import os
import subprocess
from pathlib import Path

import pytest
from support import SANITIZED, run, write

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitizer brings its own allocator")

SAMPLE = 150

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
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    return str(library)


@pytest.mark.parametrize(("files", "command", "status"), RUNS.values(), ids=RUNS)
def test_a_failed_allocation_is_survived_or_named(tmp_path, allocator, files, command, status):
    def attempt(number):
        env = {"LD_PRELOAD": allocator, "FAIL_ALLOCATION": str(number)}
        return run(*command.split(), "-j", "1", cwd=tmp_path, env=env)

    write(tmp_path, files)
    usual = attempt(0)
    assert usual.returncode == status
    count = int(usual.stderr.split()[-1])
    step = 1 if os.environ.get("ALLOCATIONS") == "all" else count // SAMPLE + 1
    wrong = {}
    for number in range(1, count + 1, step):
        done = attempt(number)
        named = done.returncode == 2 and "memory" in done.stdout + done.stderr
        if not named and (done.returncode, done.stdout) != (status, usual.stdout):
            wrong[done.returncode, done.stdout + done.stderr] = number
    assert not wrong
