"""The images that the node gets: real programs, some of them spoiled. All share one small base."""

import re
import struct
import subprocess
from pathlib import Path

from images import GLIBC_LOADER, Entry, Image, folder, layout_files, script, symlink, tar
from support import PREFLIGHT

ARM64 = 183


def reference(tag: str) -> str:
    return f"example.test/node:{tag}"


def program(data: bytes) -> Entry:
    return Entry(data, 0o755)


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def libraries(*programs: str) -> dict[str, Entry]:
    """What these programs load on this machine, at the same paths."""
    paths = sorted(set(re.findall(r"(/\S+) \(0x", output_of("ldd", *programs))))
    return {path[1:]: program(Path(path).read_bytes()) for path in paths}


def for_arm64(elf: bytes) -> bytes:
    return elf[:18] + struct.pack("<H", ARM64) + elf[20:]


def base_layer(busybox: bytes) -> dict[str, Entry]:
    true = Path("/bin/true").read_bytes()
    loader = GLIBC_LOADER.encode()
    return {
        **libraries("/bin/true"),
        "bin/busybox": program(busybox),
        **{f"bin/{name}": symlink("busybox") for name in ("sh", "sleep", "true", "env")},
        "etc/passwd": Entry(b"root:x:0:0::/:/bin/sh\napp:x:1000:1000::/:/bin/sh\n"),
        "etc/group": Entry(b"root:x:0:\napp:x:1000:\n"),
        "app": folder(),
        "app/dynamic": program(true),
        "app/for-arm64": program(for_arm64(true)),
        "app/for-musl": program(true.replace(loader, b"/lib/ld-musl-x86_64.so.1".ljust(len(loader), b"\0"))),
        "app/for-new-glibc": program(re.sub(rb"GLIBC_2\.\d\d\0", b"GLIBC_2.99\0", true)),
        "app/script": script("#!/bin/sh\ntrue\n"),
        "app/not-executable": script("#!/bin/sh\ntrue\n", 0o644),
        "app/only-for-root": script("#!/bin/sh\ntrue\n", 0o700),
        "app/for-bash": script("#!/bin/bash\ntrue\n"),
        "app/from-windows": script("#!/bin/sh\r\ntrue\r\n"),
        "app/no-first-line": script("true\n"),
        "app/env-sh": script("#!/bin/env sh\ntrue\n"),
        "app/env-python": script("#!/bin/env python3\npass\n"),
    }


def preflight_layer(scratch: Path) -> dict[str, Entry]:
    """The program under test, with libcurl, which it loads on first use."""
    stripped = scratch / "preflight"
    output_of("strip", "-o", str(stripped), PREFLIGHT)
    curl = output_of("pkg-config", "--variable=libdir", "libcurl").strip() + "/libcurl.so.4"
    return {
        **libraries(PREFLIGHT, curl),
        "usr/lib/libcurl.so.4": program(Path(curl).read_bytes()),
        "bin/preflight": program(stripped.read_bytes()),
    }


def layout(guest: Path, scratch: Path) -> dict[str, bytes]:
    """The files of one OCI layout that holds every image."""
    busybox = (guest / "busybox").read_bytes()
    base = tar(base_layer(busybox))

    def image(*layers: dict[str, Entry], **config: object) -> Image:
        return Image(base, *layers, Env=["PATH=/bin"], **config)

    images = {
        "tools": image(Cmd=["sleep", "inf"]),
        "no-command": image(),
        "user-by-name": image(Cmd=["true"], User="app"),
        "user-by-number": image(Cmd=["true"], User="1000"),
        "user-unknown": image(Cmd=["true"], User="nobody"),
        "arm64": image({"bin/busybox": program(for_arm64(busybox))}, arch="arm64", Cmd=["true"]),
        "preflight": image(preflight_layer(scratch), Entrypoint=["preflight"], User="65534:65534"),
    }
    return dict(layout_files(**images))
