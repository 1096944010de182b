"""A chart `db` in several versions, as a Helm repository and as a registry would serve it."""

import gzip
import json

import pytest
from images import digest, tar

CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: v%s}\ndata: {a: {{ .Values.text }} }\n"


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    for name in ("XDG_CACHE_HOME", "HELM_CONFIG_HOME", "DOCKER_CONFIG"):
        monkeypatch.setenv(name, str(tmp_path / name))
    for name in ("HELM_REPOSITORY_CONFIG", "HELM_REGISTRY_CONFIG", "REGISTRY_AUTH_FILE"):
        monkeypatch.delenv(name, raising=False)


def chart_files(version, folder="db"):
    return {
        f"{folder}/Chart.yaml": f"apiVersion: v2\nname: db\nversion: {version}\n",
        f"{folder}/values.yaml": "text: hello\n",
        f"{folder}/templates/c.yaml": CONFIG_MAP % version.replace("+", "-"),
    }


def archive(version):
    return gzip.compress(tar({k: v.encode() for k, v in chart_files(version).items()}), mtime=0)


ARCHIVES = {version: archive(version) for version in ("1.0.0", "1.2.0+b1", "1.3.0-rc.1", "2.0.0")}


def repository(request, base=""):
    if request.path.endswith("/index.yaml"):
        entries = [
            {"version": version, "urls": [f"{base}db-{version}.tgz"], "digest": digest(data)[7:]}
            for version, data in ARCHIVES.items()
        ]
        return 200, {}, json.dumps({"entries": {"db": entries}}).encode()
    return 200, {}, ARCHIVES[request.path.split("/db-")[1].removesuffix(".tgz")]


def registry(request):
    name = request.path.rsplit("/", 1)[1]
    if name == "list":
        return 200, {"Link": '</v2/x/db/tags/list?last=1.0.0>; rel="next"'}, b'{"tags": ["1.0.0"]}'
    if name == "list?last=1.0.0":
        return 200, {}, b'{"tags": ["1.2.0_b1", "1.3.0-rc.1", "2.0.0", "latest"]}'
    if "/blobs/" in request.path:
        return 200, {}, next(data for data in ARCHIVES.values() if digest(data) == name)
    kind = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
    layer = {"mediaType": kind, "digest": digest(ARCHIVES[name.replace("_", "+")])}
    return 200, {}, json.dumps({"layers": [layer]}).encode()
