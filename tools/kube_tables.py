#!/usr/bin/env python3
"""Writes src/kube/tables.inc from the dumps and from kube_constraints.txt.

    tools/kube_tables.py FOLDER > src/kube/tables.inc

The tables hold indexes and offsets, never pointers, so that start-up has nothing to relocate.
src/kube/tables.h describes their rows.
"""

import json
import re
import sys
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Kind = tuple[str, str]  # apiVersion, kind

NEVER = 255
# The APIs that Kubernetes 1.16 stopped serving, with their successors.
REMOVED_IN_16 = {
    ("extensions/v1beta1", "DaemonSet"): "apps/v1",
    ("extensions/v1beta1", "Deployment"): "apps/v1",
    ("extensions/v1beta1", "ReplicaSet"): "apps/v1",
    ("extensions/v1beta1", "NetworkPolicy"): "networking.k8s.io/v1",
    ("extensions/v1beta1", "PodSecurityPolicy"): "policy/v1beta1",
    ("apps/v1beta1", "Deployment"): "apps/v1",
    ("apps/v1beta1", "StatefulSet"): "apps/v1",
    ("apps/v1beta2", "DaemonSet"): "apps/v1",
    ("apps/v1beta2", "Deployment"): "apps/v1",
    ("apps/v1beta2", "ReplicaSet"): "apps/v1",
    ("apps/v1beta2", "StatefulSet"): "apps/v1",
}
# Types that Go decodes with code of their own.
SPECIAL_TYPES = {
    "Quantity": ("QUANTITY", "none"),
    "IntOrString": ("INT_OR_STRING", "none"),
    "Time": ("STRING", "date-time"),
    "MicroTime": ("STRING", "date-time"),
}
OPENAPI_TYPES = {"string": "STRING", "integer": "INTEGER", "number": "NUMBER", "boolean": "BOOLEAN"}
OPENAPI_FORMATS = {"byte": "base64", "int32": "int32"}


@dataclass
class Field:
    schema: Json
    since: int
    until: int = NEVER
    words: list[str] = field(default_factory=list)

    def setting(self, name: str) -> str | None:
        found = [word.partition("=")[2] for word in self.words if word.startswith(f"{name}=")]
        return found[-1] if found else None


@dataclass
class Struct:
    fields: dict[str, Field] = field(default_factory=dict)
    required: list[str] = field(default_factory=list)


@dataclass
class Api:
    plural: str
    namespaced: bool
    since: int
    type_name: str = ""
    default_since: int = NEVER
    deprecated: int = NEVER
    removed: int = NEVER


def short_name(name: str) -> str:
    """io.k8s.api.core.v1.Pod becomes core.v1.Pod."""
    return ".".join(name.split(".")[-3:])


def read_structs(dumps: list[Json]) -> dict[str, Struct]:
    """Every field that any version has. A field is dated as early as the dumps allow."""
    structs: dict[str, Struct] = {}
    earliest = 0
    for dump in dumps:
        for name, schema in dump["schemas"].items():
            if "properties" not in schema:
                continue
            is_new = short_name(name) not in structs
            struct = structs.setdefault(short_name(name), Struct())
            struct.required = schema.get("required", [])
            for key, old in struct.fields.items():
                if key not in schema["properties"]:
                    old.until = min(old.until, dump["minor"])
            for key, value in schema["properties"].items():
                known = struct.fields.setdefault(key, Field(value, 0 if is_new else earliest))
                known.schema, known.until = value, NEVER
        earliest = dump["minor"] + 1
    return structs


def read_apis(dumps: list[Json]) -> dict[Kind, Api]:
    apis: dict[Kind, Api] = {}
    earliest = 0
    for dump in dumps:
        types = type_names(dump)
        default = {(entry["apiVersion"], entry["kind"]) for entry in dump["default"]}
        served = {(entry["apiVersion"], entry["kind"]): entry for entry in dump["all"]}
        for key, entry in served.items():
            api = apis.setdefault(key, Api(entry["name"], entry["namespaced"], earliest))
            api.type_name = types.get(key, api.type_name)
            if key in default:
                api.default_since = min(api.default_since, earliest)
            api.removed = NEVER
            read_warning(api, " ".join(entry["warnings"]))
        for key in apis.keys() - served.keys():
            apis[key].removed = min(apis[key].removed, dump["minor"])
        earliest = dump["minor"] + 1
    for key, successor in REMOVED_IN_16.items():
        new = apis[successor, key[1]]
        apis[key] = Api(new.plural, new.namespaced, 0, "", 0, 9, 16)
    return apis


def type_names(dump: Json) -> dict[Kind, str]:
    return {
        (f"{kind['group']}/{kind['version']}".lstrip("/"), kind["kind"]): short_name(name)
        for name, schema in dump["schemas"].items()
        for kind in schema.get("x-kubernetes-group-version-kind", [])
    }


def read_warning(api: Api, text: str) -> None:
    if match := re.search(r"deprecated in v1\.(\d+)", text):
        api.deprecated = int(match[1])
    if match := re.search(r"unavailable in v1\.(\d+)", text):
        api.removed = int(match[1])


def apply_constraints(structs: dict[str, Struct], text: str) -> None:
    chosen: list[Struct] = []
    for line in text.splitlines():
        words = line.partition("#")[0].split()
        if words and not line.startswith(" "):
            chosen = [struct for pattern in words for struct in matching(structs, pattern)]
        elif words:
            for name in words[0].split(","):
                for target in fields_named(chosen, name):
                    target.words += words[1:]


def matching(structs: dict[str, Struct], pattern: str) -> list[Struct]:
    full = pattern if "." in pattern else f"*.{pattern}"
    found = [struct for name, struct in structs.items() if fnmatchcase(name, full)]
    return found or sys.exit(f"kube_constraints.txt: there is no type {pattern}")


def fields_named(structs: list[Struct], name: str) -> list[Field]:
    found = [
        value
        for struct in structs
        for key, value in struct.fields.items()
        if key == name or (name == "*" and key not in struct.required)
    ]
    return found or sys.exit(f"kube_constraints.txt: there is no field {name}")


def format_name(word: str) -> str:
    return "FORMAT_" + word.upper().replace("-", "_")


class Tables:
    """Collects rows of C. Equal rows are stored once, and row 0 of `shapes` takes anything."""

    FLAGS = ("required", "optional", "nonempty", "one-of", "at-most-one")

    def __init__(self, structs: dict[str, Struct]):
        self.structs = structs
        self.texts = {"": 0}
        self.text_size = 1
        self.shapes = ["{.type = SCHEMA_ANY}"]
        self.shape_index: dict[str, int] = {}
        self.fields: list[str] = []
        self.choices: list[int] = []
        self.choice_index: dict[tuple[str, ...], int] = {}
        self.bounds = ["{0, 0}"]

    def text(self, text: str) -> int:
        if text not in self.texts:
            self.texts[text] = self.text_size
            self.text_size += len(text) + 1
        return self.texts[text]

    def shape(self, kind: str, **members: object) -> int:
        parts = [f".{key} = {value}" for key, value in members.items() if value]
        row = "{" + ", ".join([f".type = SCHEMA_{kind}", *parts]) + "}"
        if row not in self.shape_index:
            self.shape_index[row] = len(self.shapes)
            self.shapes.append(row)
        return self.shape_index[row]

    def struct(self, name: str) -> int:
        if name not in self.structs:
            return 0
        if name in self.shape_index:
            return self.shape_index[name]
        # The row is taken before the fields are read, because a type may contain itself.
        index = self.shape_index[name] = len(self.shapes)
        self.shapes.append("")
        struct = self.structs[name]
        keys = sorted(struct.fields, key=lambda key: (len(key), key))
        rows = [self.field(key, struct.fields[key], key in struct.required) for key in keys]
        self.shapes[index] = (
            f"{{.type = SCHEMA_STRUCT, .name = {self.text(name.split('.')[-1])}, "
            f".required = {sum('FIELD_REQUIRED' in row for row in rows)}, "
            f".one_of = {int(any('FIELD_ONE_OF' in row for row in rows))}, "
            f".first = {len(self.fields)}, .count = {len(rows)}}}"
        )
        for key, row in zip(keys, rows, strict=True):
            self.fields.append(f"{row}, /* {name.split('.')[-1]}.{key} */")
        return index

    def field(self, key: str, value: Field, declared: bool) -> str:
        words = set(value.words)
        if declared and value.schema.get("type") == "string" and "optional" not in words:
            words.add("required")
        flags = [flag for flag in self.FLAGS if flag in words and flag != "optional"]
        mask = " | ".join("FIELD_" + flag.upper().replace("-", "_") for flag in flags) or "0"
        shape = self.value(value.schema, value)
        return f"{{{self.text(key)}, {shape}, {len(key)}, {mask}, {value.since}, {value.until}}}"

    def value(self, schema: Json, owner: Field) -> int:
        reference = schema.get("allOf", [schema])[0].get("$ref")
        if reference:
            special = SPECIAL_TYPES.get(reference.split(".")[-1])
            return self.scalar(*special, [], owner) if special else self.struct(short_name(reference))
        if schema.get("type") == "array":
            unique = self.text(owner.setting("unique") or "")
            return self.shape("LIST", element=self.value(schema["items"], owner), name=unique)
        if "additionalProperties" in schema:
            element = self.value(schema["additionalProperties"], owner)
            return self.shape("MAP", element=element, format=format_name(owner.setting("keys") or "none"))
        if schema.get("type") not in OPENAPI_TYPES:
            return 0
        declared = OPENAPI_FORMATS.get(schema.get("format", ""), "none")
        return self.scalar(OPENAPI_TYPES[schema["type"]], declared, schema.get("enum", []), owner)

    def scalar(self, kind: str, declared: str, choices: list[str], owner: Field) -> int:
        words = [word for word in owner.words if word not in self.FLAGS and "=" not in word]
        formats = [word for word in words if ".." not in word]
        bounds = [word for word in words if ".." in word]
        if (listed := owner.setting("enum")) is not None:
            choices = listed.split("|") if listed else []
        return self.shape(
            kind,
            format=format_name(formats[-1] if formats else declared),
            bounds=self.bound(bounds[-1]) if bounds else 0,
            first=self.choice(tuple(choices)),
            count=len(choices),
        )

    def bound(self, word: str) -> int:
        low, high = word.split("..")
        row = f"{{{low}, {high or 'INT64_MAX'}}}"
        if row not in self.bounds:
            self.bounds.append(row)
        return self.bounds.index(row)

    def choice(self, choices: tuple[str, ...]) -> int:
        if choices and choices not in self.choice_index:
            self.choice_index[choices] = len(self.choices)
            self.choices += [self.text(choice) for choice in choices]
        return self.choice_index.get(choices, 0)

    def api(self, key: Kind, api: Api) -> str:
        texts = [self.text(text) for text in (*key, api.plural)]
        dates = [api.since, api.default_since, api.deprecated, api.removed]
        numbers = [*texts, self.struct(api.type_name), int(api.namespaced), *dates]
        return f"{{{', '.join(map(str, numbers))}}}, /* {' '.join(key)} */"


def print_array(declaration: str, rows: list[str]) -> None:
    print(f"\n{declaration}[] = {{", *rows, "};", sep="\n")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    dumps = [json.loads(path.read_text()) for path in Path(sys.argv[1]).glob("1.*.json")]
    dumps.sort(key=lambda dump: int(dump["minor"]))
    structs = read_structs(dumps)
    apply_constraints(structs, Path(__file__).with_name("kube_constraints.txt").read_text())
    tables = Tables(structs)
    apis = read_apis(dumps)
    rows = [tables.api(key, apis[key]) for key in sorted(apis, key=lambda key: key[::-1])]
    if tables.text_size > 0xFFFF:
        sys.exit("the names no longer fit 16-bit offsets")
    versions = ", ".join(f"1.{dump['minor']}" for dump in dumps)
    print(
        f"/* Generated by tools/kube_tables.py; do not edit. From the API servers or clients of\n * {versions}. */"
    )
    print(f'\n_Static_assert(KUBE_NEWEST_LISTED_MINOR == {dumps[-1]["minor"]}, "update kube/version.h");')
    print("\nconst char table_text[] =", *(f'"{text}\\0"' for text in tables.texts), ";", sep="\n")
    print_array("const TableShape table_shapes", [f"{row}," for row in tables.shapes])
    print_array("const TableField table_fields", tables.fields)
    print_array("const uint16_t table_choices", [f"{offset}," for offset in tables.choices])
    print_array("const TableBounds table_bounds", [f"{row}," for row in tables.bounds])
    print_array("const TableApi table_apis", rows)
    print(f"\nconst size_t table_api_count = {len(rows)};")


if __name__ == "__main__":
    main()
