"""`preflight render` of an overlay against `kubectl kustomize`, and `lint` of many overlays."""

import shutil
import tempfile
from pathlib import Path

from measure import PREFLIGHT, compare, show
from samples import workload

WORKLOADS = 20
OVERLAYS = 20

OVERLAY = """resources: [../base]
namespace: NAME
namePrefix: NAME-
labels: [{pairs: {stage: NAME}, includeSelectors: true}]
configMapGenerator: [{name: settings, literals: [stage=NAME]}]
patches:
  - target: {kind: DaemonSet}
    patch: |
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: any}
      spec: {template: {spec: {nodeSelector: {kubernetes.io/os: linux}}}}
  - target: {kind: DaemonSet}
    patch: |
      - {op: add, path: /spec/revisionHistoryLimit, value: 3}
"""


def write_tree(root: Path, overlays: int) -> Path:
    base = root / "base"
    base.mkdir(parents=True)
    for number in range(WORKLOADS):
        (base / f"w{number}.yaml").write_text(workload(number))
    names = ", ".join(f"w{number}.yaml" for number in range(WORKLOADS))
    (base / "kustomization.yaml").write_text(f"resources: [{names}]\n")
    for number in range(overlays):
        (root / f"stage{number}").mkdir()
        (root / f"stage{number}/kustomization.yaml").write_text(OVERLAY.replace("NAME", f"stage{number}"))
    return root


def main(scratch: Path) -> None:
    few, many = write_tree(scratch / "few", OVERLAYS), write_tree(scratch / "many", 10 * OVERLAYS)
    kubectl = shutil.which("kubectl")
    if kubectl:
        overlay = few / "stage0"
        theirs, ours = compare([kubectl, "kustomize", overlay], [PREFLIGHT, "render", overlay], runs=11)
        show("render, against kubectl kustomize", f"{theirs.seconds / ours.seconds:.1f}x ({ours})", "5x")
    else:
        print("rendering against Kustomize: skipped, as kubectl is not on PATH")
    small, large = compare([PREFLIGHT, "lint", few, "-j", "1"], [PREFLIGHT, "lint", many, "-j", "1"])
    figure = f"{large.seconds / small.seconds:.1f}x time, {large.mib / small.mib:.1f}x memory"
    show(f"ten times the overlays ({large})", figure, "13x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
