"""Runs the built program for the end-to-end and oracle tests."""

import json
import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TESTDATA = ROOT / "testdata"
PREFLIGHT = os.path.abspath(os.environ.get("PREFLIGHT", ROOT / "build" / "preflight"))
HELM3 = os.environ.get("HELM3") or shutil.which("helm") or "helm"
HELM4 = os.environ.get("HELM4") or shutil.which("helm4") or "helm4"
UPDATE = bool(os.environ.get("UPDATE"))
SANITIZED = bool(os.environ.get("PREFLIGHT_SANITIZED"))

# A sanitizer's default exit status, 1, would pass for "findings".
SANITIZER_STATUS = 99


def environment(extra=None):
    """No test may reach a cluster that it did not start."""
    options = f"exitcode={SANITIZER_STATUS}"
    fixed = {"KUBECONFIG": os.devnull, "ASAN_OPTIONS": options, "UBSAN_OPTIONS": options}
    return {**os.environ, **fixed, "TSAN_OPTIONS": options, **(extra or {})}


def run(*args, cwd=None, stdin="", env=None, timeout=60):
    """The finished process, with text output. A crash fails the test."""
    done = subprocess.run(
        [PREFLIGHT, *map(str, args)],
        cwd=cwd,
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        env=environment(env),
        capture_output=True,
        timeout=timeout,
    )
    done.stdout = done.stdout.decode(errors="surrogateescape")
    done.stderr = done.stderr.decode(errors="surrogateescape")
    assert done.returncode in (0, 1, 2), f"status {done.returncode}: {done.stderr}"
    return done


def report(*args, **options):
    """The JSON report, with the exit status added as `status`."""
    done = run(*args, "--format", "json", **options)
    assert done.stdout, done.stderr
    return {**json.loads(done.stdout), "status": done.returncode}


def findings(*args, rule=None, **options):
    return [f for f in report(*args, **options)["findings"] if rule in (None, f["rule"])]


def write(folder, files):
    """Writes {relative path: text or bytes} below `folder`, and returns it."""
    for name, content in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(folder)
