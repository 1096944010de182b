"""--fetch-charts, against repositories and registries that the tests serve on loopback."""

import base64
import json

import pytest
from chart_servers import ARCHIVES, chart_files, own_home, registry, repository  # noqa: F401
from images import server
from support import report, run, write

LOGIN = "Basic " + base64.b64encode(b"user:s3cret").decode()
KINDS = pytest.mark.parametrize(("scheme", "answer"), [("http", repository), ("oci", registry)])


def app(folder, address, version="^1.0.0", locked=None):
    dependency = {"name": "db", "version": version, "repository": address}
    chart = {"apiVersion": "v2", "name": "app", "version": "1.0.0", "dependencies": [dependency]}
    files = {"app/Chart.yaml": json.dumps(chart), "app/values.yaml": "db: {text: [a]}\n"}
    if locked:
        files["app/Chart.lock"] = json.dumps({"dependencies": [{**dependency, "version": locked}]})
    return write(folder / "tree", files)


def lint(tree, *flags):
    result = report("lint", *flags, cwd=tree)
    assert "s3cret" not in json.dumps(result)
    return result


def fetch(tree, host):
    return lint(tree, "--fetch-charts", "--plain-http", host)


def version_used(result):
    assert result["status"] == 1, result
    (finding,) = result["findings"]
    return json.dumps(finding).split("ConfigMap/v")[1].split('"')[0]


@KINDS
@pytest.mark.parametrize(("locked", "used"), [(None, "1.2.0-b1"), ("1.0.0", "1.0.0"), ("2.0.0", "1.2.0-b1")])
def test_fetches_only_when_asked_and_is_offline_afterwards(tmp_path, scheme, answer, locked, used):
    paths = []
    with server(lambda request: paths.append(request.path) or answer(request)) as host:
        tree = app(tmp_path, f"{scheme}://{host}/x", locked=locked)
        assert "--fetch-charts" in json.dumps(lint(tree)["unchecked"])
        assert not paths
        assert version_used(fetch(tree, host)) == used
        paths.clear()
        assert version_used(lint(tree)) == used
        assert not paths
        fetch(tree, host)
        assert bool(paths) == (locked != "1.0.0")
    assert not (tree / "app/charts").exists()


@KINDS
def test_an_archive_must_match_its_digest(tmp_path, scheme, answer):
    def swapped(request):
        status, headers, body = answer(request)
        return status, headers, ARCHIVES["2.0.0"] if body == ARCHIVES["1.0.0"] else body

    with server(swapped) as host:
        result = fetch(app(tmp_path, f"{scheme}://{host}/x", "1.0.0"), host)
    assert result["status"] == 2 and "does not match" in json.dumps(result["unchecked"])
    assert not list(tmp_path.rglob("*.chart"))


@KINDS
def test_a_version_that_is_not_there(tmp_path, scheme, answer):
    with server(answer) as host:
        result = fetch(app(tmp_path, f"{scheme}://{host}/x", "^7.0.0"), host)
    assert result["status"] == 2 and "no version `^7.0.0`" in json.dumps(result["unchecked"])


def test_a_damaged_cache_is_not_used(tmp_path):
    with server(repository) as host:
        tree = app(tmp_path, f"http://{host}", "1.0.0")
        fetch(tree, host)
        (kept,) = tmp_path.rglob("*.chart")
        kept.write_bytes(kept.read_bytes()[:65] + ARCHIVES["2.0.0"])
        assert lint(tree)["findings"] == []
        assert version_used(fetch(tree, host)) == "1.0.0"


def test_a_repositorys_log_in_stays_with_it(tmp_path):
    seen = []

    def private(request):
        is_known = request.headers["Authorization"] == LOGIN
        return repository(request, f"http://{storage}/") if is_known else (401, {}, b"")

    with (
        server(lambda r: seen.append(r.headers["Authorization"]) or repository(r)) as storage,
        server(private) as host,
    ):
        assert "helm repo add" in json.dumps(fetch(app(tmp_path, f"http://{host}"), host)["unchecked"])
        entry = {"name": "own", "url": f"http://{host}/", "username": "user", "password": "s3cret"}
        entries = json.dumps({"repositories": [{**entry, "pass_credentials_all": True}]})
        write(tmp_path, {"HELM_CONFIG_HOME/repositories.yaml": entries})
        for address in (f"http://{host}", "@own"):
            assert version_used(fetch(app(tmp_path, address), host)) == "1.2.0-b1"
    assert set(seen) == {None}


@pytest.mark.parametrize("file", ["HELM_CONFIG_HOME/registry/config.json", "DOCKER_CONFIG/config.json"])
def test_a_registrys_log_in_is_helms_or_dockers(tmp_path, file):
    def private(request):
        is_known = request.headers["Authorization"] == LOGIN
        return registry(request) if is_known else (401, {"WWW-Authenticate": "Basic"}, b"")

    with server(private) as host:
        tree = app(tmp_path, f"oci://{host}/x", "1.0.0")
        assert "helm registry login" in json.dumps(fetch(tree, host)["unchecked"])
        write(tmp_path, {file: json.dumps({"auths": {host: {"auth": LOGIN[6:]}}})})
        assert version_used(fetch(tree, host)) == "1.0.0"


def test_a_config_cannot_turn_it_on(tmp_path):
    paths = []
    with server(lambda request: paths.append(request.path) or repository(request)) as host:
        tree = write(app(tmp_path, f"http://{host}"), {".preflight.yaml": "version: 1\nfetchCharts: true\n"})
        done = run("lint", cwd=tree)
    assert done.returncode == 2 and "fetchCharts" in done.stdout + done.stderr
    assert not paths


def test_a_stand_in_has_the_locked_version(tmp_path):
    tree = app(tmp_path, "https://charts.example.test", locked="1.0.0")
    write(tree, chart_files("1.2.0", "new"))
    assert "another version than is locked" in json.dumps(lint(tree)["unchecked"])
    write(tree, chart_files("1.0.0", "old"))
    assert '`old` stands in for it"' in json.dumps(lint(tree)["unchecked"])
