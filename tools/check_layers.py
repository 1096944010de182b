#!/usr/bin/env python3
"""Holds every #include to the table of folders in docs/architecture.md. Run by `make lint`."""

import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TABLE = "docs/architecture.md"


def read_rows() -> dict[str, int]:
    """Each folder's row, from the top."""
    cells = re.findall(r"^\| (`.*?) \|", (ROOT / TABLE).read_text(), re.MULTILINE)
    return {name: row for row, cell in enumerate(cells) for name in re.findall(r"`(.*?)`", cell)}


def row_name(folder: str) -> str:
    """The group of a folder: src/base for src/base/os, lint for lint/yaml."""
    return "lint" if folder.startswith("lint") else "/".join(folder.split("/")[:2])


def included_folders(path: Path) -> set[str]:
    headers = re.findall(r'^#include "(.*)/[^/]*"', path.read_text(), re.MULTILINE)
    return {folder if folder.startswith("lint") else f"src/{folder}" for folder in headers}


def find_faults() -> list[str]:
    rows = read_rows()
    faults = []
    uses: dict[str, set[str]] = {}
    for path in sorted([*ROOT.glob("src/**/*.[ch]"), *ROOT.glob("lint/**/*.[ch]")]):
        name = path.relative_to(ROOT)
        folder = str(name.parent)
        if row_name(folder) not in rows:
            faults.append(f"{name}: {TABLE} has no row for {folder}")
            continue
        for other in sorted(included_folders(path) - {folder}):
            uses.setdefault(folder, set()).add(other)
            if rows.get(row_name(other), 0) > rows[row_name(folder)]:
                faults.append(f"{name}: includes {other}, which {TABLE} puts below {folder}")
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as cycle:
        faults.append(f"these folders depend on each other: {', '.join(cycle.args[1][1:])}")
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(find_faults()) or None)
