"""Pulling, against registries that the tests themselves serve on loopback."""

import base64
import json
import os
from urllib.parse import parse_qs, urlsplit

import pytest
from images import INDEX, MANIFEST, Image, MultiPlatform, elf, pod, registry_answer, server
from support import report, write

IMAGE = Image({"app": elf(), "data": os.urandom(3 << 20)}, Cmd=["/gone"])
LAYER = IMAGE.layers[0]["digest"]
LOGIN = base64.b64encode(b"user:s3cret").decode()


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    monkeypatch.delenv("REGISTRY_AUTH_FILE", raising=False)


def plain(request):
    return registry_answer(IMAGE, request.path)


def pull(host, name="app:v1"):
    result = report("lint", "-", "--pull", "--plain-http", host, stdin=pod(f"{host}/{name}"))
    assert "s3cret" not in json.dumps(result)
    return result


def rules(result):
    return [f["rule"] for f in result["findings"]]


def assert_read(result):
    assert (result["status"], rules(result)) == (1, ["command-not-found"]), result


def assert_unread(result, cause):
    assert (result["status"], rules(result)) == (2, [])
    assert cause in json.dumps(result["unchecked"])


def test_pulls_only_when_asked_and_only_once():
    paths = []
    with server(lambda request: paths.append(request.path) or plain(request)) as host:
        assert report("lint", "-", "--plain-http", host, stdin=pod(f"{host}/app:v1"))["status"] == 0
        assert not paths
        assert_read(pull(host))
        assert_read(pull(host, "app@" + IMAGE.top["digest"]))
        assert_read(report("lint", f"docker://{host}/app:v1", "--plain-http", host))
    assert sum(LAYER in path for path in paths) == 1


def test_plain_http_must_be_asked_for():
    with server(plain) as host:
        assert_unread(report("lint", f"docker://{host}/app:v1"), "--plain-http")


def test_missing_tag_takes_the_word_of_a_registry():
    with server(plain) as host:
        assert rules(pull(host, "app:v2")) == ["image-not-found"]
    with server(lambda _: (404, {}, b"<h1>Not found</h1>")) as host:
        assert_unread(pull(host), "HTTP 404")


def test_manifest_must_match_its_digest():
    with server(lambda _: (200, {}, IMAGE.blobs[IMAGE.top["digest"]])) as host:
        assert_unread(pull(host, "app@sha256:" + "0" * 64), "does not match")


def token_registry(request):
    if request.path.startswith("/token"):
        form = parse_qs(request.body.decode() or urlsplit(request.path).query)
        assert (form["scope"], form["service"]) == (["repository:app:pull"], ["a,b"])
        known = request.headers["Authorization"] == f"Basic {LOGIN}" or form.get("refresh_token") == [
            "s3cret"
        ]
        return (200, {}, b'{"access_token": "pass"}') if known else (401, {}, b"")
    if request.headers["Authorization"] == "Bearer pass":
        return plain(request)
    return (
        401,
        {"WWW-Authenticate": f'Bearer service="a,b",realm="http://{request.headers["Host"]}/token"'},
        b"",
    )


@pytest.mark.parametrize("entry", [{"auth": LOGIN}, {"identitytoken": "s3cret"}, {"registrytoken": "pass"}])
def test_token_log_in(tmp_path, entry):
    with server(token_registry) as host:
        assert_unread(pull(host), "docker login")
        write(tmp_path, {"config.json": json.dumps({"auths": {f"http://{host}/v1/": entry}})})
        assert_read(pull(host))


def test_credential_helper(tmp_path, monkeypatch):
    helper = '#!/bin/sh\ncat >/dev/null\necho \'{"Username": "user", "Secret": "s3cret"}\'\n'
    write(tmp_path, {"docker-credential-test": helper})
    (tmp_path / "docker-credential-test").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with server(token_registry) as host:
        write(tmp_path, {"config.json": json.dumps({"credsStore": "gone", "credHelpers": {host: "test"}})})
        assert_read(pull(host))
        write(tmp_path, {"config.json": json.dumps({"credsStore": "gone"})})
        assert_unread(pull(host), "docker-credential-gone")


def test_redirect_leaves_credentials_behind(tmp_path):
    seen = []

    def front(request):
        if request.headers["Authorization"] != f"Basic {LOGIN}":
            return 401, {"WWW-Authenticate": 'Basic realm="test"'}, b""
        if "/blobs/" in request.path:
            return 307, {"Location": f"http://{storage}{request.path}"}, b""
        return plain(request)

    with (
        server(lambda r: seen.append(r.headers["Authorization"]) or plain(r)) as storage,
        server(front) as host,
    ):
        write(tmp_path, {"config.json": json.dumps({"auths": {host: {"auth": LOGIN}}})})
        assert_read(pull(host))
    assert set(seen) == {None}


def test_redirect_loop():
    with server(lambda request: (302, {"Location": request.path}, b"")) as host:
        assert_unread(pull(host), "too many times")


def test_tries_again_after_refusals_and_a_dropped_download():
    data = IMAGE.blobs[LAYER]
    mishaps = [
        (429, {"Retry-After": 0}, b""),
        (503, {"Retry-After": 0}, b""),
        (200, {"Content-Length": len(data)}, data[:9999]),
    ]
    with server(lambda r: mishaps.pop(0) if LAYER in r.path and mishaps else plain(r)) as host:
        assert_read(pull(host))
    assert not mishaps


def test_gives_up_on_a_registry_that_keeps_failing():
    with server(lambda _: (503, {"Retry-After": 0}, b"")) as host:
        assert_unread(pull(host), "HTTP 503")


def test_a_registry_that_is_redirected_to_gets_its_own_token_and_no_log_in(tmp_path):
    seen = []

    def behind(request):
        seen.append(request.headers["Authorization"])
        if request.path.startswith("/token"):
            assert parse_qs(urlsplit(request.path).query)["scope"] == ["repository:mirror/app:pull"]
            return 200, {}, b'{"token": "theirs"}'
        if request.headers["Authorization"] == "Bearer theirs":
            return plain(request)
        challenge = f'Bearer realm="http://{other}/token",scope="repository:mirror/app:pull"'
        return 401, {"WWW-Authenticate": challenge}, b""

    def front(request):
        if request.headers["Authorization"] != f"Basic {LOGIN}":
            assert request.headers["Authorization"] is None
            return 401, {"WWW-Authenticate": 'Basic realm="test"'}, b""
        return 307, {"Location": f"http://{other}{request.path}"}, b""

    with server(behind) as other, server(front) as host:
        write(tmp_path, {"config.json": json.dumps({"auths": {host: {"auth": LOGIN}}})})
        assert_read(pull(host))
    assert set(seen) == {None, "Bearer theirs"}


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"artifactType": "application/spdx+json", "platform": IMAGE.platform},
        {"mediaType": "application/spdx+json", "platform": IMAGE.platform},
    ],
)
def test_an_artifact_in_an_index_is_passed_over(fields):
    index = MultiPlatform(IMAGE)
    sbom = index.add_document(
        MANIFEST, config=index.add(b"{}", "application/vnd.oci.empty.v1+json"), layers=[]
    )
    index.top = index.add_document(INDEX, manifests=[{**sbom, **fields}, IMAGE.top])
    with server(lambda request: registry_answer(index, request.path)) as host:
        assert_read(pull(host))
