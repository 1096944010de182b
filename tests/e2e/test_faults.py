"""A full disk, Ctrl-C and files that cannot be read lose nothing, and end with a clear message."""

import ctypes
import os
import resource
import signal
import socketserver
import subprocess
import threading

import pytest
from support import PREFLIGHT, environment, run, write

SOUND = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {}\n  namespace: b\n"
BROKEN = SOUND.replace("  namespace", "   namespace")


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_full_disk_during_a_fix(tmp_path):
    files = {"a.yaml": BROKEN.format("a")}
    done = subprocess.run(
        [PREFLIGHT, "lint", "--fix", write(tmp_path, files)],
        env=environment(),
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
    )
    assert done.returncode == 2 and b"a.yaml" in done.stderr
    assert contents(tmp_path) == files


def test_ctrl_c_during_a_fix(tmp_path):
    names = [f"f{i}" for i in range(100)]
    write(tmp_path, {f"{name}.yaml": BROKEN.format(name) for name in names})
    untouched = tmp_path.stat().st_mtime_ns
    with subprocess.Popen([PREFLIGHT, "lint", "--fix", tmp_path], env=environment()) as process:
        while process.poll() is None and tmp_path.stat().st_mtime_ns == untouched:
            pass
        process.send_signal(signal.SIGINT)
    left = contents(tmp_path)
    assert len(left) == len(names)
    assert all(left[f"{name}.yaml"] in (SOUND.format(name), BROKEN.format(name)) for name in names)


@pytest.mark.parametrize(
    "flag", ["--values", "--facts", "--crds", "--config", "--baseline", "--rules", "--output"]
)
@pytest.mark.parametrize(("make", "words"), [(lambda path: path.symlink_to(path), "loop"), (os.mkfifo, "")])
def test_a_link_loop_or_an_idle_pipe_as_an_argument(tmp_path, flag, make, words):
    write(tmp_path, {"app/Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n"})
    make(tmp_path / "odd")
    done = run("lint", "app", flag, "odd", cwd=tmp_path, timeout=10)
    if (flag, words) != ("--values", ""):  # an empty pipe is no values
        assert done.returncode == 2 and "odd" in done.stderr and words in done.stderr


@pytest.mark.parametrize(
    "name", [".preflight.yaml", ".preflight-baseline.json", "values.yaml", ".helmignore", "charts/a.tgz"]
)
@pytest.mark.parametrize(
    ("make", "words"), [(lambda path: path.symlink_to(path), "loop"), (os.mkfifo, "pipe")]
)
def test_a_link_loop_or_a_pipe_in_the_tree(tmp_path, name, make, words):
    write(tmp_path, {"Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n", "charts/_a": ""})
    make(tmp_path / name)
    done = run("lint", cwd=tmp_path, timeout=10)
    assert done.returncode == 2 and f"{name}: " in done.stderr and words in done.stderr.split(name)[-1]


@pytest.mark.parametrize(
    "name", ["plain/a.yaml", "plain", "app/templates/a.yaml", "app/templates", "Dockerfile"]
)
def test_no_permission(tmp_path, name):
    def give_up_reading_everything():
        """Root reads any file, unless the program starts without these two capabilities."""
        drop_from_bounding_set = 24
        for capability in (1, 2):
            ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0)

    files = {
        "plain/a.yaml": SOUND.format("a"),
        "app/Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n",
        "app/templates/a.yaml": SOUND.format("a"),
        "Dockerfile": "FROM a\n",
    }
    (write(tmp_path, files) / name).chmod(0)
    done = subprocess.run(
        [PREFLIGHT, "lint", tmp_path],
        env=environment(),
        capture_output=True,
        text=True,
        preexec_fn=give_up_reading_everything,
    )
    (tmp_path / name).chmod(0o700)
    assert done.returncode == 2 and f"{name}: permission denied" in done.stderr


class CutOff(socketserver.StreamRequestHandler):
    def handle(self):
        while self.rfile.readline().strip():
            pass
        self.wfile.write(b'HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n{"gitVersion": ')


def test_an_api_server_that_cuts_off(tmp_path):
    with socketserver.TCPServer(("127.0.0.1", 0), CutOff) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"127.0.0.1:{server.server_address[1]}"
        config = "current-context: a\ncontexts: [{name: a, context: {cluster: a}}]\n"
        config += f"clusters: [{{name: a, cluster: {{server: 'http://{address}'}}}}]\n"
        done = run("facts", "--kubeconfig", write(tmp_path, {"config": config}) / "config")
        server.shutdown()
    assert (done.returncode, done.stdout) == (2, "")
    assert address in done.stderr and "closed" in done.stderr
