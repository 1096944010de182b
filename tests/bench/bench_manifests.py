"""Start-up, and plain manifests against a bare libyaml parse."""

import tempfile
from pathlib import Path

from measure import EMPTY_PROGRAM, LIBYAML_PARSE, PREFLIGHT, compare, show
from samples import workload, workloads

LARGE_BYTES = 50_000_000


def main(folder: Path) -> None:
    small, large = folder / "small.yaml", folder / "large.yaml"
    small.write_text(workload(1))
    empty, ours = compare([EMPTY_PROGRAM], [PREFLIGHT, "lint", small], runs=200)
    show(
        "small manifest, against an empty C program",
        f"{ours.seconds / empty.seconds:.2f}x ({ours})",
        "6x, 20 MiB",
    )

    large.write_text(workloads(LARGE_BYTES // len(workload(10_000))))
    bare, ours = compare([LIBYAML_PARSE, large], [PREFLIGHT, "lint", "-j", "1", large])
    show(
        "50 MB of manifests, against libyaml's events", f"{ours.seconds / bare.seconds:.2f}x ({ours})", "2.5x"
    )
    show("  memory, against the input", f"{ours.mib * 2**20 / large.stat().st_size:.2f}x", "5x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
