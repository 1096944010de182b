"""Images in layouts and archives: layers, the checks on them, bad input and the cache."""

import gzip
import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from images import (
    GLIBC_LOADER,
    Entry,
    Image,
    MultiPlatform,
    blob_path,
    elf,
    folder,
    hardlink,
    layout,
    layout_files,
    nodes,
    pod,
    script,
    symlink,
    tar,
)
from samples import summary
from support import report, run, write

REF = "example.test/app:1"
BASE = {
    "usr/bin/sh": elf(),
    "usr/bin/env": elf(),
    "bin": symlink("usr/bin"),
    "etc/passwd": b"root:x:0:0::/:/bin/sh\napp:x:1500:1500::/:/bin/sh\n",
    "usr/lib/os-release": b'PRETTY_NAME="Test Linux"\n',
}
GLIBC = {"lib/libc.so.6": elf(defines="2.31", mode=0o644), GLIBC_LOADER: elf()}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def check(tmp_path, image, *flags, **container):
    source = layout(tmp_path / "image", image)
    return report("lint", "-", "--image", f"{REF}={source}", *flags, stdin=pod(**container))


def unchecked(result):
    return json.dumps(result["unchecked"])


NOT_FOUND = ["error command-not-found"]
NO_INTERPRETER = ["error missing-interpreter"]
NOT_EXECUTABLE = ["error command-not-executable"]


@pytest.mark.parametrize(
    ("layers", "expected"),
    [
        ([{"a/app": elf()}], []),
        ([{"./a/app": elf()}, {"a/.wh.app": b""}], NOT_FOUND),
        ([{"a/app": elf()}, {".wh.a": b""}], NOT_FOUND),
        ([{"a/app": elf()}, {"a/.wh..wh..opq": b"", "a/other": b""}], NOT_FOUND),
        ([{"a/app": elf(), "a/.wh..wh..opq": b"", "a/.wh.app": b""}], []),
        ([{"a/app": elf()}, {"a": b"a file now"}, {"a": folder()}], NOT_FOUND),
        ([{"a/app": elf()}, {"a": folder()}], []),
        ([{"b": elf(), "a/app": hardlink("b")}, {".wh.b": b""}], []),
        ([{"b": elf(mode=0o644), "a/app": hardlink("b")}], NOT_EXECUTABLE),
        ([{"real/app": elf(), "a": symlink("../../../real")}], []),
        ([{"real": folder(), "a": symlink("/real")}, {"a/app": elf()}], []),
        ([{"a/app": symlink("/bin/true")}], NOT_FOUND),
        ([{"a/app": symlink("other"), "a/other": symlink("app")}], NOT_FOUND),
        ([{"a/app": folder()}], NOT_EXECUTABLE),
        ([{"a/app": elf(), "a/caf\u00e9": b"", "a/" + "n" * 200: b""}, b""], []),
    ],
)
def test_layers_add_up(tmp_path, layers, expected):
    assert summary(check(tmp_path, Image(*layers, Cmd=["/a/app"]))) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"app": script("#!/bin/sh -e\n")}, []),
        ({"app": script("#!/bin/bash\n")}, NO_INTERPRETER),
        ({"app": script("#! /usr/bin/env sh\n")}, []),
        ({"app": script("#!/usr/bin/env python3\n")}, NO_INTERPRETER),
        ({"app": script("#!/bin/sh\r\n")}, NO_INTERPRETER),
        ({"app": script("echo hello\n")}, NO_INTERPRETER),
        ({"app": script("#!/app\n")}, []),
        ({"app": script("#!/bin/sh\n", 0o644)}, NOT_EXECUTABLE),
        ({"app": elf(loader=GLIBC_LOADER)}, NO_INTERPRETER),
        ({"app": elf(loader=GLIBC_LOADER, needs="2.31"), **GLIBC}, []),
        ({"app": elf(loader=GLIBC_LOADER, needs="2.4"), **GLIBC}, []),
        ({"app": elf(loader=GLIBC_LOADER, needs="2.34"), **GLIBC}, ["error glibc-too-old"]),
        ({"app": elf(loader=GLIBC_LOADER, needs="2.34", padding=9 << 20), **GLIBC}, ["error glibc-too-old"]),
        ({"app": elf("arm64")}, ["error binary-wrong-architecture"]),
        ({"app": elf("386")}, []),
        ({"app": Entry(b"\xcf\xfa\xed\xfe\0\0", 0o755)}, ["error binary-wrong-architecture"]),
        ({"app": elf(), "usr/bin/tool": elf("arm64")}, ["warning binary-wrong-architecture"]),
        ({"app": elf(), "opt/cross/tool": elf("arm64")}, []),
    ],
)
def test_what_the_kernel_would_say(tmp_path, files, expected):
    assert summary(check(tmp_path, Image(BASE, files, Entrypoint=["/app"]))) == expected


def mounted(path):
    return {
        "volumeMounts": [{"name": "v", "mountPath": path}],
        "spec": {"volumes": [{"name": "v", "emptyDir": {}}]},
    }


NON_ROOT = ["error run-as-non-root-conflict"]
GONE = {"exec": {"command": ["gone"]}}


@pytest.mark.parametrize(
    ("config", "container", "expected"),
    [
        ({"Entrypoint": ["gone"]}, {"command": ["sh"]}, []),
        ({"Entrypoint": ["gone"]}, {"args": ["sh"]}, NOT_FOUND),
        ({"Entrypoint": ["sh"], "Cmd": ["gone"]}, {"args": ["gone"]}, []),
        ({"Cmd": ["sh"]}, {"args": ["--verbose"]}, NOT_FOUND),
        ({"Cmd": ["gone"]}, {"args": ["sh"]}, []),
        ({}, {}, NOT_FOUND),
        ({}, {"command": ["tool"]}, NOT_FOUND),
        ({"Env": ["PATH=/opt"]}, {"command": ["tool"]}, []),
        ({}, {"command": ["tool"], "env": [{"name": "PATH", "value": "/opt"}]}, []),
        (
            {},
            {"command": ["tool"], "envFrom": [{"configMapRef": {"name": "c"}}]},
            ["warning command-not-found"],
        ),
        ({"WorkingDir": "/opt"}, {"command": ["./tool"]}, []),
        ({"WorkingDir": "/opt"}, {"command": ["./tool"], "workingDir": "/"}, NOT_FOUND),
        ({}, {"command": ["$(DIR)/tool"], "env": [{"name": "DIR", "value": "/usr"}]}, NOT_FOUND),
        ({}, {"command": ["$(DIR)/tool"]}, []),
        ({}, {"command": ["/scripts/run"], **mounted("/scripts")}, []),
        ({}, {"command": ["gone"], **mounted("/bin")}, []),
        ({}, {"command": ["/opt/host-tool"], **mounted("/host")}, []),
        ({}, {"command": ["nvidia-smi"]}, []),
        ({}, {"command": ["bash", "-c", "true"]}, NO_INTERPRETER),
        ({}, {"command": ["sh", "-ec", "exec gone --flag"]}, ["warning command-not-found"]),
        ({}, {"command": ["sh", "-c", "gone || true"]}, []),
        ({}, {"command": ["sh", "-c", "/opt/tool install; gone"]}, []),
        ({"Cmd": ["sh"]}, {"readinessProbe": GONE}, NOT_FOUND),
        ({"Cmd": ["sh"]}, {"lifecycle": {"preStop": GONE}}, NOT_FOUND),
        ({"Cmd": ["/opt/private"], "User": "app"}, {}, ["warning command-not-executable"]),
        (
            {"Cmd": ["/opt/private"], "User": "app"},
            {"securityContext": {"capabilities": {"drop": ["ALL"]}}},
            NOT_EXECUTABLE,
        ),
        ({"Cmd": ["sh"]}, {"securityContext": {"runAsNonRoot": True}}, NON_ROOT),
        ({"Cmd": ["sh"], "User": "0:5"}, {"spec": {"securityContext": {"runAsNonRoot": True}}}, NON_ROOT),
        ({"Cmd": ["sh"], "User": "app"}, {"securityContext": {"runAsNonRoot": True}}, NON_ROOT),
        ({"Cmd": ["sh"], "User": "7:app"}, {"securityContext": {"runAsNonRoot": True}}, []),
        ({"Cmd": ["sh"]}, {"securityContext": {"runAsNonRoot": True, "runAsUser": 7}}, []),
        ({"Cmd": ["sh"], "User": "nobody"}, {}, ["error unknown-image-user"]),
    ],
)
def test_container_against_image(tmp_path, config, container, expected):
    files = {"opt/tool": elf(), "opt/private": elf(mode=0o700), "opt/host-tool": symlink("/host/bin/tool")}
    result = check(tmp_path, Image(BASE, files, **config), **container)
    assert [line for line in summary(result) if "reference" not in line] == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, ["error"]),
        ({"usr/bin/systemd-detect-virt": elf()}, []),
        ({"usr/bin/systemd-detect-virt": symlink("gone")}, ["error"]),
        ({"usr/sbin/dmidecode": elf()}, ["warning"]),
    ],
)
def test_systemd_from_the_real_files(tmp_path, files, expected):
    name = "example.test/ascend-k8sdeviceplugin:v6.0.0"
    source = layout(tmp_path / "image", Image(BASE, files, Cmd=["sh"]))
    result = report("lint", "-", "--assume", "vm", "--image", f"{name}={source}", stdin=pod(name))
    assert [f["severity"] for f in result["findings"] if f["rule"] == "vm-image-lacks-systemd"] == expected


@pytest.mark.parametrize(
    ("database", "advice"),
    [
        ({"var/lib/dpkg/status": b"Package: systemd\nStatus: install ok installed\n"}, "a layer deleted"),
        (
            {"var/lib/dpkg/status": b"Package: systemd\nStatus: deinstall ok config-files\n\nPackage: a\n"},
            "apt-get install",
        ),
        ({"lib/apk/db/installed": b"P:musl\nV:1\n"}, "Alpine has no systemd"),
    ],
)
def test_advice_follows_the_package_database(tmp_path, database, advice):
    result = check(tmp_path, Image(BASE, database, Cmd=["systemctl"]), "--assume", "vm")
    assert summary(result) == ["error vm-image-lacks-systemd"]
    assert advice in result["findings"][0]["help"]


@pytest.mark.parametrize(
    ("kind", "architectures", "expected"),
    [
        ("DaemonSet", ["amd64"], []),
        ("DaemonSet", ["amd64", "arm64"], NOT_FOUND),
        ("DaemonSet", ["amd64", "s390x"], ["error image-wrong-platform"]),
        ("Deployment", ["amd64", "s390x"], ["warning image-wrong-platform"]),
        ("Deployment", ["s390x"], ["error image-wrong-platform"]),
    ],
)
def test_each_node_gets_its_own_build(tmp_path, kind, architectures, expected):
    image = MultiPlatform(Image({"app": elf()}, Cmd=["/app"]), Image({}, arch="arm64", Cmd=["/app"]))
    write(tmp_path, {"facts.json": nodes(*architectures)})
    assert summary(check(tmp_path, image, "--facts", tmp_path / "facts.json", kind=kind)) == expected


SHA = "@sha256:" + "a" * 64


@pytest.mark.parametrize(
    ("named", "given", "matches"),
    [
        ("app", "docker.io/library/app:latest", True),
        ("index.docker.io/team/app:1", "team/app:1", True),
        ("app:1", "app", False),
        ("localhost/app", "app", False),
        ("app:1" + SHA, "app" + SHA, True),
        ("app:1" + SHA, "app:1" + SHA.replace("aa", "bb"), False),
        ("app" + SHA, "app", False),
    ],
)
def test_references_match_as_in_a_runtime(tmp_path, named, given, matches):
    source = layout(tmp_path / "image", Image({}, Cmd=["gone"]))
    result = report("lint", "-", "--image", f"{given}={source}", stdin=pod(named))
    assert summary(result) == (NOT_FOUND if matches else [])
    assert ("names this image" in unchecked(result)) != matches


BROKEN = Image(BASE, {"data": os.urandom(20000)}, BASE, Cmd=["gone"])
FORMS = {
    "layout": layout_files(v1=BROKEN),
    "oci.tar": tar(layout_files(v1=BROKEN)),
    "saved.tar": tar(BROKEN.docker_save()),
    "saved.tar.gz": gzip.compress(tar(BROKEN.docker_save())),
    "no-extension": tar(BROKEN.docker_save()),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_is_a_source_and_a_path(tmp_path, name):
    if name == "layout":
        write(tmp_path / name, FORMS[name])
    else:
        write(tmp_path, {name: FORMS[name]})
    assert summary(report("lint", name, cwd=tmp_path)) == NOT_FOUND
    assert summary(report("lint", "-", "--image", f"{REF}={name}", stdin=pod(), cwd=tmp_path)) == NOT_FOUND


def test_layout_with_several_images(tmp_path):
    write(tmp_path / "l", layout_files(good=Image(BASE, Cmd=["sh"]), bad=BROKEN))
    assert [f["file"] for f in report("lint", "l", cwd=tmp_path)["findings"]] == ["l:bad"]
    assert report("lint", "oci:l:good", cwd=tmp_path)["status"] == 0
    assert (
        summary(report("lint", "-", "--image", "app:bad=l", stdin=pod("app:bad"), cwd=tmp_path)) == NOT_FOUND
    )
    assert "only good, bad" in unchecked(report("lint", "l:other", cwd=tmp_path))


def test_real_image_as_the_base_of_a_dockerfile(tmp_path):
    layout(tmp_path / "base", Image(BASE))
    write(tmp_path, {"Dockerfile": 'FROM team/base\nCMD ["/bin/bash"]\n'})
    assert summary(report("lint", "Dockerfile", "--image", "team/base=base", cwd=tmp_path)) == NO_INTERPRETER


def test_a_base_brings_its_shell_and_its_triggers(tmp_path):
    write(tmp_path, {"Dockerfile": "FROM team/base\nCMD run\n"})
    for name, config, is_found in [
        ("a", {"Shell": ["/no/shell", "-c"]}, True),
        ("b", {"Shell": ["/no/shell", "-c"], "OnBuild": ["COPY . /"]}, False),
    ]:
        layout(tmp_path / name, Image(BASE, **config))
        result = report("lint", "Dockerfile", "--image", f"team/base={name}", cwd=tmp_path)
        assert any("/no/shell" in f["message"] for f in result["findings"]) == is_found


def assert_unchecked(tmp_path, source, *words, flags=()):
    name = "example.test/ascend-k8sdeviceplugin:v6.0.0"
    result = report(
        "lint", "-", "--assume", "vm", "--image", f"{name}={source}", *flags, stdin=pod(name), cwd=tmp_path
    )
    assert result["status"] == 2
    assert not [line for line in summary(result) if "systemd" in line or "command" in line]
    for word in words:
        assert word in unchecked(result)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:5000], "cut off"),
        (lambda data: data[:5000] + bytes(10) + data[5010:], "its digest is"),
        (lambda data: data + b"more", "longer than"),
        (None, "does not hold it"),
    ],
)
def test_damaged_layer_is_named_even_when_cached(tmp_path, damage, cause):
    source = layout(tmp_path / "image", BROKEN)
    assert summary(report("lint", source)) == NOT_FOUND
    blob = source / blob_path(BROKEN.layers[1]["digest"])
    if damage:
        blob.write_bytes(damage(blob.read_bytes()))
    else:
        blob.unlink()
    assert_unchecked(tmp_path, source, "layer 2 of 3", BROKEN.layers[1]["digest"], cause)


@pytest.mark.parametrize(
    ("layer", "cause"),
    [
        ({"a": symlink("b"), "b": symlink("a"), "a/file": b""}, "loop"),
        ({"a": hardlink("gone")}, "hard link"),
        (b"no tar at all" * 100, "not a tar archive"),
        (tar({"a": bytes(9000)})[:2000], "cut off"),
        ({"big": bytes(3 << 20)}, "--max-layer-size"),
    ],
    ids=["loop", "hard link", "not tar", "cut off", "too big"],
)
def test_bad_layer(tmp_path, layer, cause):
    source = layout(tmp_path / "image", Image(BASE, layer))
    assert_unchecked(tmp_path, source, "layer 2 of 2", cause, flags=["--max-layer-size", "1Mi"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FORMS["saved.tar"][:20000], "cut off, at its member"),
        (FORMS["saved.tar"].replace(b"Test Linux", b"Best Linux"), "its digest is"),
        (FORMS["oci.tar"].replace(b'["gone"]', b'["sh"  ]'), "does not match its digest"),
        (tar({"index.json": b"{"}), "index.json is not"),
        (tar({"index.json": b'{"manifests": [{"digest": "sha256:../../x"}]}'}), "malformed"),
        (tar({"README": b"hello"}), "neither the index.json"),
        (b"", "neither the index.json"),
    ],
    ids=["cut off", "layer", "config", "index", "digest", "other tar", "empty"],
)
def test_bad_archive(tmp_path, content, cause):
    write(tmp_path, {"image.tar": content})
    assert_unchecked(tmp_path, "image.tar", cause)


def test_blob_outside_the_layout_is_not_read(tmp_path):
    source = layout(tmp_path / "image", BROKEN)
    blob = source / blob_path(BROKEN.layers[1]["digest"])
    blob.symlink_to(blob.rename(tmp_path / "outside"))
    assert_unchecked(tmp_path, source, "leads out of the folder")


def test_cache_survives_parallel_runs_and_damage(tmp_path):
    source = layout(tmp_path / "image", BROKEN)
    with ThreadPoolExecutor(4) as pool:
        outputs = set(pool.map(lambda _: run("lint", source).stdout, range(4)))
    cached = list((tmp_path / "cache").glob("preflight/layers-v*/*"))
    assert len(cached) == 2
    for path in cached:
        path.write_bytes(path.read_bytes().replace(b"/usr/bin/env", b"/usr/bin/gone"))
    assert outputs == {run("lint", source).stdout} == {run("lint", source, "--cache-dir", os.devnull).stdout}


def test_wrong_platform_does_not_hide_other_faults(tmp_path):
    write(tmp_path, {"facts.json": nodes("arm64")})
    result = check(tmp_path, BROKEN, "--facts", tmp_path / "facts.json")
    assert sorted(summary(result)) == [*NOT_FOUND, "error image-wrong-platform"]


@pytest.mark.parametrize("entry", [script("#!/bin/gone\n"), Entry(b"#!/bin/gone\n")], ids=["read", "skipped"])
def test_layer_may_end_without_its_padding(tmp_path, entry):
    layer = tar({"app": entry}).rstrip(b"\0")
    assert check(tmp_path, Image(layer, Cmd=["/app"]))["status"] == 1
    assert check(tmp_path, Image(layer[:-1], Cmd=["/app"]))["status"] == 2


def test_archive_that_holds_one_of_its_platforms(tmp_path):
    absent = Image(BASE, Cmd=["sh"])
    source = layout(tmp_path, MultiPlatform(absent, Image({}, arch="arm64", Cmd=["gone"])))
    (source / blob_path(absent.top["digest"])).unlink()
    assert summary(report("lint", source)) == NOT_FOUND
    assert report("lint", source, "--platform", "linux/amd64")["status"] == 2


@pytest.mark.parametrize(("ready", "severity"), [(0, "error"), (1, "warning")])
def test_installed_workloads_are_checked_too(ready, severity):
    live = json.loads(pod("example.test/ascend-k8sdeviceplugin:v6.0.0", kind="DaemonSet"))
    live["metadata"]["uid"] = "1"
    live["status"] = {"desiredNumberScheduled": 1, "numberReady": ready}
    result = report("lint", "-", "--assume", "vm", stdin=json.dumps(live))
    assert f"{severity} vm-image-lacks-systemd" in summary(result)
