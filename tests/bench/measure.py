"""Timing and memory for the benchmarks. Only ratios within one run mean anything."""

import os
import statistics
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PREFLIGHT = os.path.abspath(os.environ.get("PREFLIGHT", ROOT / "build" / "preflight"))
TOOLS = Path(PREFLIGHT).parent / "bench"
EMPTY_PROGRAM = str(TOOLS / "empty")
LIBYAML_PARSE = str(TOOLS / "libyaml_parse")  # reads the events of the file that it is given

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float  # median wall time
    cpu_seconds: float  # median user and system time
    mib: float  # highest resident memory

    def __str__(self) -> str:
        return f"{self.seconds * 1e3:.1f} ms, {self.mib:.1f} MiB"


def once(command: Command) -> Cost:
    """Run by a small C program: a child of Python would count Python's memory as its own."""
    done = subprocess.run(
        [TOOLS / "stopwatch", *command],
        capture_output=True,
        text=True,
        check=True,
        env={**os.environ, "KUBECONFIG": os.devnull},
    )
    status, wall, cpu, kib = done.stdout.split()
    if status not in ("0", "1"):
        sys.exit(f"{' '.join(map(str, command))}: exit status {status}\n{done.stderr}")
    return Cost(float(wall), float(cpu), int(kib) / 1024)


def compare(*commands: Command, runs: int = 5) -> list[Cost]:
    """The cost of each command. They take turns, so that a busy moment hits them alike."""
    rounds = [[once(command) for command in commands] for _ in range(runs)]
    return [
        Cost(
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.cpu_seconds for cost in costs),
            max(cost.mib for cost in costs),
        )
        for costs in zip(*rounds, strict=True)
    ]


def show(what: str, figure: str, target: str) -> None:
    print(f"{what:<52} {figure:<44} target: {target}", flush=True)
