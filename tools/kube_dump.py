#!/usr/bin/env python3
"""Saves what real API servers publish about themselves, for kube_tables.py.

    tools/kube_dump.py FOLDER KUBE-APISERVER...

Each server is started twice on loopback: as it comes, to learn what a cluster of that version
serves, and with every alpha and beta API on, for the schemas. FOLDER gets one file a version.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.oracle.control_plane import ControlPlane, Json, api_root  # noqa: E402

EVERYTHING = [
    "--runtime-config=api/all=true",
    "--feature-gates=AllAlpha=true,AllBeta=true",
]
FIRST_WITH_OPENAPI_V3 = 24
LAST_WITH_INSECURE_PORT = 19


def minor_of(server: str) -> int:
    text = subprocess.run([server, "--version"], capture_output=True, text=True, check=True).stdout
    return int(re.findall(r"v1\.(\d+)", text)[0])


@contextmanager
def started(server: str, flags: list[str]) -> Iterator[ControlPlane]:
    if minor_of(server) <= LAST_WITH_INSECURE_PORT:
        flags = [*flags, "--insecure-port=0", "--api-audiences=test"]
    with tempfile.TemporaryDirectory() as folder:
        with ControlPlane(Path(folder), server, flags) as cluster:
            yield cluster


def warnings(cluster: ControlPlane, version: str, entry: Json) -> list[str]:
    """A request for a deprecated API is answered with the dates of its end."""
    return cluster.request("GET", f"{api_root(version)}/{entry['name']}?limit=1").warnings


def resources(cluster: ControlPlane) -> list[Json]:
    groups = cluster.request("GET", "/apis").body["groups"]
    versions = ["v1"] + [entry["groupVersion"] for group in groups for entry in group["versions"]]
    return [
        {"apiVersion": version, "warnings": warnings(cluster, version, entry), **entry}
        for version in versions
        for entry in cluster.request("GET", api_root(version)).body["resources"]
        if "/" not in entry["name"]
    ]


def schemas(cluster: ControlPlane, minor: int) -> Json:
    """Version 3 where there is one: version 2 has no enums."""
    if minor < FIRST_WITH_OPENAPI_V3:
        return dict(cluster.request("GET", "/openapi/v2").body["definitions"])
    found: Json = {}
    for path in cluster.request("GET", "/openapi/v3").body["paths"]:
        document = cluster.request("GET", f"/openapi/v3/{path}").body
        found.update(document.get("components", {}).get("schemas", {}))
    return found


def dump(server: str, folder: Path) -> None:
    minor = minor_of(server)
    with started(server, []) as cluster:
        default = resources(cluster)
    with started(server, EVERYTHING) as cluster:
        found = {
            "default": default,
            "all": resources(cluster),
            "schemas": schemas(cluster, minor),
        }
    (folder / f"1.{minor}.json").write_text(json.dumps({"minor": minor, **found}))


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for server in sys.argv[2:]:
        dump(server, folder)


if __name__ == "__main__":
    main()
