"""Runs docker-registry on loopback."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

from support import write


@contextmanager
def registry(path, http=None, **settings):
    """Gives its host and port. `http` and `settings` are added to its config."""
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        host = f"127.0.0.1:{reserved.getsockname()[1]}"
    storage = {"filesystem": {"rootdirectory": str(path / "storage")}}
    config = {"version": "0.1", "storage": storage, "http": {"addr": host, **(http or {})}, **settings}
    write(path, {"registry.yaml": json.dumps(config)})
    log = path / "registry.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            ["docker-registry", "serve", path / "registry.yaml"], stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 20
        while "listening on" not in log.read_text():
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield host
    finally:
        process.kill()
        process.wait()
