"""Proxies and credential plugins, as kubectl treats them. Every address is the test's own."""

import json
import os
import signal
import socket
import threading
from contextlib import contextmanager

import pytest
from images import server
from support import run, write

VARIABLES = ["http_proxy", "https_proxy", "no_proxy", "all_proxy"]


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


def facts(folder, cluster, user=None, **env):
    config = {
        "current-context": "c",
        "contexts": [{"name": "c", "context": {"cluster": "c", "user": "u"}}],
        "clusters": [{"name": "c", "cluster": cluster}],
        "users": [{"name": "u", "user": user or {}}],
    }
    write(folder, {"config": json.dumps(config)})
    return run("facts", "--kubeconfig", folder / "config", env=env, timeout=20)


@contextmanager
def witness():
    seen = []
    with server(lambda request: seen.append(request.path) or (403, {}, b"")) as host:
        yield host, seen


# libcurl takes every name below `localhost` for this machine, and Go only that very name.
@pytest.mark.parametrize(
    ("env", "extra", "is_proxied"),
    [
        ({}, {}, True),
        ({"NO_PROXY": "*.corp.localhost"}, {}, False),
        ({"NO_PROXY": "other, .CORP.localhost"}, {}, False),
        ({"NO_PROXY": "corp.localhost:{port}"}, {}, False),
        ({"NO_PROXY": "corp.localhost:1"}, {}, True),
        ({"NO_PROXY": "*.api.corp.localhost,orp.localhost,10.0.0.0/8"}, {}, True),
        ({"NO_PROXY": "*"}, {}, False),
        ({"no_proxy": "api.corp.localhost"}, {"tls-server-name": "inner.localhost"}, False),
        ({"NO_PROXY": "inner.localhost"}, {"tls-server-name": "inner.localhost"}, None),
        ({"HTTP_PROXY": "", "ALL_PROXY": "{proxy}"}, {}, False),
    ],
)
def test_the_environment_is_read_as_go_reads_it(tmp_path, env, extra, is_proxied):
    with witness() as (proxy, through), witness() as (host, direct):
        port = host.split(":")[1]
        env = {k: v.format(port=port, proxy=proxy) for k, v in {"HTTP_PROXY": proxy, **env}.items()}
        facts(tmp_path, {"server": f"http://api.corp.localhost:{port}", **extra}, **env)
    if is_proxied is None:  # by a tunnel, which this proxy does not offer
        assert not direct
    else:
        assert (bool(through), bool(direct)) == (is_proxied, not is_proxied)


def test_an_address_is_in_no_domain(tmp_path):
    # Like 127.0.0.1, this address leads to this machine, but Go does not exempt it.
    with witness() as (proxy, through), witness() as (host, direct):
        facts(tmp_path, {"server": f"http://0.0.0.0:{host.split(':')[1]}"}, HTTP_PROXY=proxy, NO_PROXY=".0.0")
    assert through and not direct


def test_a_socks_proxy_is_given_the_name(tmp_path):
    requests = []

    def refuse(listener):
        with listener.accept()[0] as client:
            client.recv(64)
            client.sendall(b"\x05\x00")
            requests.append(client.recv(512))
        listener.close()

    listener = socket.create_server(("127.0.0.1", 0))
    proxy = f"socks5://127.0.0.1:{listener.getsockname()[1]}"
    threading.Thread(target=refuse, args=(listener,), daemon=True).start()
    facts(tmp_path, {"server": "http://api.corp.localhost:1", "proxy-url": proxy})
    assert b"api.corp.localhost" in requests[0]


def test_a_plugin_is_heard_and_its_child_is_not_waited_for(tmp_path):
    version = "client.authentication.k8s.io/v1"
    credential = json.dumps({"apiVersion": version, "kind": "ExecCredential", "status": {"token": "t"}})
    script = f"""#!/bin/sh
echo "open this address" >&2
sleep 60 2>/dev/null &
echo $! >>"{tmp_path}/children"
echo '{credential}'
"""
    (write(tmp_path, {"login": script}) / "login").chmod(0o755)
    try:
        with witness() as (host, _):
            plugin = {"apiVersion": version, "command": "./login"}
            done = facts(tmp_path, {"server": f"https://{host}"}, {"exec": plugin})
    finally:
        for child in (tmp_path / "children").read_text().split():
            os.kill(int(child), signal.SIGKILL)
    assert "open this address" in done.stderr
    assert "credential plugin" not in done.stderr
