#!/usr/bin/env python3
"""Stands in for kube_dump.py where no API server of a version can be had.

    tools/kube_client_dump.py FOLDER CLIENT...

CLIENT is the unpacked package of Kubernetes' official Python or JavaScript client. It is read, not
run. A client knows which kinds and fields its version has, but not their enums, nor a quantity from
a string. Those come from the servers' files in FOLDER, so run kube_dump.py first.
"""

import json
import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# A new `str` may be a quantity, which takes a number too, so it is left to take anything.
SCALARS = {"int": "integer", "bool": "boolean", "boolean": "boolean"}
COLLECTION = re.compile(r"/(?:api|apis/([^/]+))/(v\w+)/(namespaces/\{namespace\}/)?(\w+)")


@dataclass
class Client:
    minor: int
    classes: dict[str, dict[str, str]] = field(default_factory=dict)  # V1Pod: {spec: V1PodSpec}
    collections: dict[str, str] = field(default_factory=dict)  # the path to POST to: V1Pod


def minor_in(model: Path) -> int:
    return int(re.findall(r"OpenAPI document: \D*1\.(\d+)", model.read_text())[0])


def read_python(root: Path) -> Client:
    client = Client(minor_in(root / "models/v1_pod.py"))
    for path in root.glob("models/*.py"):
        text = path.read_text()
        pattern = r"class (\w+).*?openapi_types = {(.*?)}.*?attribute_map = {(.*?)}"
        for name, types, keys in re.findall(pattern, text, re.DOTALL):
            type_of = dict(re.findall(r"'(.*)': '(.*)'", types))
            pairs = re.findall(r"'(.*)': '(.*)'", keys)
            client.classes[name] = {key: type_of[attribute] for attribute, key in pairs}
    for path in root.glob("api/*.py"):
        pattern = r"'(/api[^']*)', 'POST',.*?response_type='(\w+)'"
        client.collections.update(re.findall(pattern, path.read_text(), re.DOTALL))
    return client


def read_javascript(root: Path) -> Client:
    client = Client(minor_in(root / "model/v1Pod.js"))
    for path in root.glob("model/*.js"):
        text = path.read_text()
        for name in re.findall(r"^(\w+)\.attributeTypeMap = ", text, re.MULTILINE):
            client.classes[name] = dict(re.findall(r'"baseName": "(.*)",\s*"type": "(.*)"', text))
    for path in root.glob("api/*.js"):
        pattern = r"""\n    (?:async )?create\w+\(.*?basePath \+ '(.*?)'.*?deserialize\(body, "(\w+)"\)"""
        client.collections.update(re.findall(pattern, path.read_text(), re.DOTALL))
    return client


def read_client(package: Path) -> Client:
    for model in package.glob("**/client/models/v1_pod.py"):
        return read_python(model.parent.parent)
    for model in package.glob("**/gen/model/v1Pod.js"):
        return read_javascript(model.parent.parent)
    sys.exit(f"{package} holds no Kubernetes client")


def class_for(client: Client, name: str) -> str | None:
    """io.k8s.api.core.v1.Pod is V1Pod, and CoreV1Event has its group since two are called so."""
    group, version, kind = name.split(".")[-3:]
    plain = version.capitalize() + kind
    found = [c for c in (group.capitalize() + plain, plain) if c in client.classes]
    return found[0] if found else None


def new_schema(type_name: str, names: dict[str, str]) -> Json:
    if item := re.fullmatch(r"list\[(.*)\]|Array<(.*)>", type_name):
        return {"type": "array", "items": new_schema(item[1] or item[2], names)}
    if type_name in names:
        return {"$ref": names[type_name]}
    return {"type": SCALARS[type_name]} if type_name in SCALARS else {}


def schemas(client: Client, servers: list[Json]) -> tuple[Json, dict[str, str]]:
    """The schemas of that version, and the name that each class has among them."""
    found: Json = {}
    names: dict[str, str] = {}
    classes: dict[str, str] = {}
    for server in servers:
        for name, schema in server["schemas"].items():
            if "properties" in schema and (own := class_for(client, name)):
                known = found.get(name, {}).get("properties", {})
                found[name] = {**schema, "properties": {**known, **schema["properties"]}}
                names[own], classes[name] = name, own
    for own in client.classes.keys() - names.keys():
        if parts := re.fullmatch(r"\w*?(V\d+(?:alpha\d+|beta\d+)?)([A-Z]\w*)", own):
            name = f"client.{parts[1].lower()}.{parts[2]}"
            names[own], classes[name], found[name] = name, own, {"properties": {}}
    uses = Counter(classes.values())
    for name, schema in found.items():
        known = schema["properties"]
        # Old clients have one V1beta1Subject for RBAC's and flow control's: it tells of neither.
        if uses[classes[name]] > 1:
            continue
        schema["properties"] = {
            key: known.get(key) or new_schema(type_name, names)
            for key, type_name in client.classes[classes[name]].items()
        }
    return found, names


def resources(client: Client, servers: list[Json], found: Json, names: dict[str, str]) -> list[Json]:
    known = {(e["apiVersion"], e["name"]): e for server in servers for e in server["all"]}
    # ComponentStatus cannot be created, so no client shows its path that way.
    entries = [entry for entry in known.values() if "create" not in entry["verbs"]]
    for path, own in client.collections.items():
        if not (match := COLLECTION.fullmatch(path)) or own not in names:
            continue
        group, version, namespaced, plural = match.groups("")
        api_version, kind = f"{group}/{version}".lstrip("/"), names[own].split(".")[-1]
        entry: Json = {"apiVersion": api_version, "name": plural, "kind": kind, "warnings": []}
        entries.append(known.get((api_version, plural), {**entry, "namespaced": bool(namespaced)}))
        identity = {"group": group, "version": version, "kind": kind}
        found[names[own]].setdefault("x-kubernetes-group-version-kind", [identity])
    return entries


def dump(client: Client, all_servers: list[Json], folder: Path) -> None:
    if not client.collections:
        sys.exit(f"found no kinds in the client of 1.{client.minor}")
    before = [server for server in all_servers if server["minor"] < client.minor]
    after = [server for server in all_servers if server["minor"] > client.minor]
    servers = before[-1:] + after[:1]
    found, names = schemas(client, servers)
    entries = resources(client, servers, found, names)
    on_nearby = {(e["apiVersion"], e["kind"]) for server in servers for e in server["default"]}
    default = [
        entry
        for entry in entries
        if (entry["apiVersion"], entry["kind"]) in on_nearby or re.search(r"\bv\d+$", entry["apiVersion"])
    ]
    content = {"minor": client.minor, "client": True, "default": default, "all": entries, "schemas": found}
    (folder / f"1.{client.minor}.json").write_text(json.dumps(content))


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    dumps = [json.loads(path.read_text()) for path in folder.glob("1.*.json")]
    servers = sorted((d for d in dumps if "client" not in d), key=lambda d: int(d["minor"]))
    for package in sys.argv[2:]:
        dump(read_client(Path(package)), servers, folder)


if __name__ == "__main__":
    main()
