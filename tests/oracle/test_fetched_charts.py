"""Charts that Helm packaged, pushed and locked, from a real registry and a real index."""

import functools
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from subprocess import check_output

import pytest
from real_registry import registry
from support import run, write


@contextmanager
def folder_server(path):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"127.0.0.1:{httpd.server_port}"
        finally:
            httpd.shutdown()


@pytest.mark.parametrize("scheme", ["oci", "http"])
@pytest.mark.parametrize("is_locked", [True, False])
def test_render_is_helms_after_dependency_build(tmp_path, monkeypatch, scheme, is_locked):
    for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "DOCKER_CONFIG"):
        monkeypatch.setenv(name, str(tmp_path / name))

    def helm(*words):
        return check_output(["helm", *words], cwd=tmp_path, text=True)

    def publish(version):
        template = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: db}\ndata: {v: {{ .Chart.Version }} }\n"
        chart = f"apiVersion: v2\nname: db\nversion: {version}\n"
        write(tmp_path, {"db/Chart.yaml": chart, "db/templates/c.yaml": template})
        helm("package", "db", "-d", "site")
        if scheme == "oci":
            helm("push", f"site/db-{version}.tgz", f"oci://{host}", "--plain-http")
        else:
            helm("repo", "index", "site")

    with registry(tmp_path) if scheme == "oci" else folder_server(tmp_path / "site") as host:
        dependency = f"{{name: db, version: ^1.0.0, repository: '{scheme}://{host}'}}"
        chart = f"apiVersion: v2\nname: app\nversion: 1.0.0\ndependencies: [{dependency}]\n"
        write(tmp_path, {"app/Chart.yaml": chart, "ours/Chart.yaml": chart})
        publish("1.0.0+b1")
        if is_locked:
            helm("dependency", "update", "app", "--plain-http")
            write(tmp_path, {"ours/Chart.lock": (tmp_path / "app/Chart.lock").read_text()})
        publish("1.1.0")
        publish("2.0.0")
        if not is_locked:
            helm("dependency", "update", "app", "--plain-http")
        ours = run("render", "ours", "--fetch-charts", "--plain-http", host, cwd=tmp_path)
    assert ours.stdout == helm("template", "app"), ours.stderr
    assert ("1.0.0+b1" if is_locked else "1.1.0") in ours.stdout
