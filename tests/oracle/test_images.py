"""Images made by umoci, converted by skopeo and served by docker-registry on loopback."""

import base64
import json
import os
import random
import re
import stat
import subprocess
import tarfile
from pathlib import Path

import pytest
from images import Entry, Image, elf, folder, hardlink, layout, pod, script, symlink, tar
from real_registry import registry
from support import PREFLIGHT, report, write

LIST_IMAGE = Path(PREFLIGHT).parent / "tests" / "list_image"
ROOTLESS = ["--rootless"] if os.geteuid() else []
SEEDS = int(os.environ.get("LAYER_SEEDS", 40))


def sh(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=60, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def skopeo_copy(*arguments):
    sh("skopeo", "--insecure-policy", "copy", "--quiet", *arguments)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    monkeypatch.delenv("REGISTRY_AUTH_FILE", raising=False)


def umoci_image(path, *layers, config=()):
    sh("umoci", "init", "--layout", path)
    sh("umoci", "new", "--image", f"{path}:v1")
    for layer in layers:
        write(path.parent, {"layer.tar": tar(layer)})
        sh("umoci", "raw", "add-layer", "--image", f"{path}:v1", path.parent / "layer.tar")
    sh("umoci", "config", "--image", f"{path}:v1", "--os", "linux", "--architecture", "amd64", *config)
    return path


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    lower = {
        "usr/bin/sh": elf(),
        "bin": symlink("usr/bin"),
        "usr/bin/check": elf(),
        "start": script("#!/bin/sh\n"),
    }
    upper = {"usr/bin/.wh.check": b"", "start": script("#!/bin/sh\r\n"), "etc/passwd": b"app:x:70:70::/:\n"}
    config = ["--config.entrypoint", "/start", "--config.user", "app"]
    return umoci_image(tmp_path_factory.mktemp("image") / "layout", lower, upper, config=config)


EXPECTED = ["command-not-found", "missing-interpreter", "run-as-non-root-conflict"]


def findings_for(name, *flags):
    """The findings, less the image's name."""
    text = pod(name, livenessProbe={"exec": {"command": ["check"]}}, securityContext={"runAsNonRoot": True})
    result = report("lint", "-", "--no-cache", *flags, stdin=text)
    found = sorted(
        (f["rule"], f["line"], f["message"].replace(name, ""), f["help"]) for f in result["findings"]
    )
    return found, result


@pytest.fixture(scope="module")
def expected(built):
    found, _ = findings_for("app:v1", "--image", f"app:v1={built}")
    assert [finding[0] for finding in found] == EXPECTED
    return found


@pytest.mark.parametrize(
    ("transport", "tag", "flags"),
    [
        ("oci-archive", "v1", []),
        ("docker-archive", "example.test/app:v1", []),
        ("oci", "v1", ["--dest-compress-format", "zstd", "--dest-compress"]),
    ],
)
def test_converted_by_skopeo(tmp_path, built, expected, transport, tag, flags):
    skopeo_copy(*flags, f"oci:{built}:v1", f"{transport}:{tmp_path}/copy:{tag}")
    for source in tmp_path / "copy", f"{transport}:{tmp_path}/copy:{tag}":
        assert findings_for("app:v1", "--image", f"app:v1={source}")[0] == expected


def test_layers_made_by_umoci_insert(tmp_path):
    source = umoci_image(tmp_path / "image", config=["--config.cmd", "/opt/app"])
    sh(
        "umoci",
        "insert",
        *ROOTLESS,
        "--image",
        f"{source}:v1",
        write(tmp_path / "files", {"app": "text"}),
        "/opt",
    )
    assert [f["rule"] for f in report("lint", source)["findings"]] == ["command-not-executable"]
    sh("umoci", "insert", *ROOTLESS, "--image", f"{source}:v1", "--whiteout", "/opt/app")
    assert [f["rule"] for f in report("lint", source)["findings"]] == ["command-not-found"]


@pytest.mark.parametrize("form", ["oci", "v2s2"])
def test_open_registry(tmp_path, built, expected, form):
    with registry(tmp_path) as host:
        name, flags = f"{host}/team/app:v1", ["--plain-http", host]
        skopeo_copy("--format", form, "--dest-tls-verify=false", f"oci:{built}:v1", f"docker://{name}")
        assert findings_for(name, "--pull", *flags)[0] == expected
        assert findings_for("app:v1", "--image", f"app:v1=docker://{name}", *flags)[0] == expected
        assert [f[0] for f in findings_for(f"{host}/team/app:v2", "--pull", *flags)[0]] == ["image-not-found"]


def test_registry_with_log_in_and_private_authority(tmp_path, built, expected):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test"
    sh(
        "openssl",
        *request.split(),
        "-addext",
        "subjectAltName=IP:127.0.0.1",
        "-keyout",
        key,
        "-out",
        certificate,
    )
    write(tmp_path, {"users": sh("htpasswd", "-nbB", "user", "s3cret")})
    auth = {"htpasswd": {"realm": "test", "path": str(tmp_path / "users")}}
    with registry(tmp_path, {"tls": {"certificate": str(certificate), "key": str(key)}}, auth=auth) as host:
        name, trusting = f"{host}/app:v1", ["--pull", "--registry-ca", certificate]
        skopeo_copy(
            "--dest-tls-verify=false", "--dest-creds", "user:s3cret", f"oci:{built}:v1", f"docker://{name}"
        )

        def outcome(login, *flags):
            entry = {"auth": base64.b64encode(login).decode()}
            write(tmp_path, {"config.json": json.dumps({"auths": {host: entry}})})
            found, result = findings_for(name, *flags)
            return found or json.dumps(result["unchecked"])

        assert "--registry-ca" in outcome(b"user:s3cret", "--pull")
        assert "docker login" in outcome(b"", *trusting)
        assert "refused the log-in" in outcome(b"user:wrong", *trusting)
        assert outcome(b"user:s3cret", *trusting) == expected


def test_real_program_needs_what_readelf_says(tmp_path):
    write(tmp_path, {"main.c": "int main(void) { return 0; }\n"})
    sh("cc", "-o", tmp_path / "app", tmp_path / "main.c")
    headers = sh("readelf", "--program-headers", "--version-info", tmp_path / "app")
    loader = re.search(r"interpreter: (\S+)\]", headers)[1]
    newest = max(int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", headers))
    arch = {"x86_64": "amd64", "aarch64": "arm64"}[os.uname().machine]
    files = {
        "app": Entry((tmp_path / "app").read_bytes(), 0o755),
        loader: elf(arch),
        "lib/libc.so.6": elf(arch, defines="2.1"),
    }
    [finding] = report("lint", layout(tmp_path / "image", Image(files, arch=arch, Cmd=["/app"])))["findings"]
    assert f"needs glibc 2.{newest}," in finding["message"]


def random_layer(rng, existing):
    """Entries that a build could produce on top of `existing`, {path: kind}, which is updated."""
    entries, files = {}, []

    def drop(path, keep_itself=False):
        for other in list(existing):
            if other.startswith(path + "/") or (other == path and not keep_itself):
                del existing[other]

    for _ in range(rng.randrange(5, 40)):
        parent = rng.choice([path for path, kind in existing.items() if kind == "d"])
        name = rng.choice(["a", "b", "c", "d e", "\u00fc", "n" * 120])
        path, action = f"{parent}/{name}", rng.choice("dddffflhpwo")
        if any(other == path or other.startswith(path + "/") for other in entries):
            continue
        if action == "w":
            entries[f"{parent}/.wh.{name}"] = b""
            drop(path)
            continue
        drop(path, keep_itself=action == "d" and existing.get(path) == "d")
        existing[path] = "d" if action in "do" else "f"
        if action in "do":
            entries[path] = Entry(mode=rng.choice([0o755, 0o700, 0o1777]), type=tarfile.DIRTYPE)
            entries |= {f"{path}/.wh..wh..opq": b""} if action == "o" else {}
        elif action == "l":
            entries[path] = symlink(rng.choice(["a", "../b", "/c/a", "../../../..", "/" + parent]))
        elif action == "p":
            entries[path] = Entry(type=tarfile.FIFOTYPE)
        elif action == "h" and files:
            entries[path] = hardlink(rng.choice(files))
        else:
            entries[path] = Entry(
                rng.randbytes(rng.randrange(2000)),
                rng.choice([0o644, 0o755, 0o4711]),
                uid=0 if ROOTLESS else rng.randrange(3),
            )
            files.append(path)
    return entries


def unpacked_listing(root):
    for parent, folders, files in os.walk(root):
        for path in (Path(parent, name) for name in folders + files):
            info = path.lstat()
            link = os.readlink(path) if path.is_symlink() else ""
            owner = 0 if ROOTLESS else info.st_uid
            yield f"{stat.filemode(info.st_mode)[0]}\t{stat.S_IMODE(info.st_mode):o}\t{owner}\t/{path.relative_to(root)}\t{link}"


def assert_same_as_umoci(tmp_path, layers):
    source = layout(tmp_path / "image", Image(*layers, Cmd=["/a"]))
    sh("umoci", "unpack", *ROOTLESS, "--image", f"{source}:v1", tmp_path / "bundle")
    assert sorted(sh(LIST_IMAGE, source).splitlines()) == sorted(
        unpacked_listing(tmp_path / "bundle" / "rootfs")
    )


@pytest.mark.parametrize("seed", range(SEEDS))
def test_index_equals_umoci_unpack(tmp_path, seed):
    rng, existing = random.Random(seed), {".": "d"}
    assert_same_as_umoci(tmp_path, [random_layer(rng, existing) for _ in range(rng.randrange(1, 7))])


LINKED = {"real": folder(), "real/old": b"", "link": symlink("../../real")}


@pytest.mark.parametrize(
    "upper",
    [
        {"link/new": b""},
        {"link/.wh.old": b""},
        {"link": folder(), "link/.wh..wh..opq": b""},
        {"real/new": b"", "real/.wh..wh..opq": b"", "real/.wh.new": b""},
        {"../../out": b"", "/absolute": b"", "implied/parent/file": b""},
        {"hard": hardlink("link/old")},
    ],
)
def test_links_and_order_as_in_umoci(tmp_path, upper):
    assert_same_as_umoci(tmp_path, [LINKED, upper])
