"""100 DaemonSets on 5,000 nodes, against a bare libyaml parse of the facts."""

import subprocess
import tempfile
from pathlib import Path

from measure import LIBYAML_PARSE, PREFLIGHT, compare, show

NODES = 5000
DAEMONSETS = 100


def node(number: int) -> str:
    """With the labels, taints and status that `preflight facts` keeps of a cloud node."""
    taint = "  taints: [{key: nvidia.com/gpu, effect: NoSchedule}]\n" if number % 10 == 0 else ""
    return f"""---
apiVersion: v1
kind: Node
metadata:
  name: node-{number}
  labels:
    beta.kubernetes.io/arch: amd64
    beta.kubernetes.io/os: linux
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: node-{number}
    kubernetes.io/os: linux
    node.kubernetes.io/instance-type: m{number % 7}.xlarge
    topology.kubernetes.io/region: north
    topology.kubernetes.io/zone: north-{number % 3}
    example.com/pool: pool-{number % 40}
    example.com/rack: rack-{number // 25}
spec:
  providerID: aws:///north/i-{number:017x}
{taint}status:
  allocatable:
    cpu: 15890m
    ephemeral-storage: "95491281146"
    hugepages-1Gi: "0"
    hugepages-2Mi: "0"
    memory: 61896132Ki
    pods: "234"
  nodeInfo:
    architecture: amd64
    containerRuntimeVersion: containerd://2.0.5
    kernelVersion: 6.12.31
    kubeletVersion: v1.33.1
    operatingSystem: linux
    osImage: Debian GNU/Linux 13
"""


def daemonset(number: int) -> str:
    """A quarter each: every node, one pool, a pool that does not exist, and a mistyped key."""
    selector = [
        "kubernetes.io/os: linux",
        f"example.com/pool: pool-{number % 40}",
        f"example.com/pool: pool-{number + 40}",
        f"example.com/rak: rack-{number}",
    ][number % 4]
    return f"""---
apiVersion: apps/v1
kind: DaemonSet
metadata: {{name: agent-{number}, namespace: kube-system}}
spec:
  selector: {{matchLabels: {{app: agent-{number}}}}}
  template:
    metadata: {{labels: {{app: agent-{number}}}}}
    spec:
      nodeSelector: {{{selector}}}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - {{key: kubernetes.io/arch, operator: In, values: [amd64, arm64]}}
              - {{key: topology.kubernetes.io/zone, operator: NotIn, values: [north-2]}}
      containers:
      - name: agent
        image: registry.example/agent:1
        resources: {{requests: {{cpu: 100m, memory: 64Mi}}}}
        volumeMounts: [{{name: socket, mountPath: /run/cri.sock}}]
      volumes:
      - {{name: socket, hostPath: {{path: /run/containerd/containerd.sock, type: Socket}}}}
"""


def longest_finding(command: list[str | Path]) -> int:
    """In lines of the text report."""
    text = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return max(block.count("\n") + 1 for block in text.split("\n\n") if block.startswith("error["))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        facts, release = Path(folder, "facts.yaml"), Path(folder, "daemonsets.yaml")
        facts.write_text("".join(map(node, range(NODES))))
        release.write_text("".join(map(daemonset, range(DAEMONSETS))))
        check: list[str | Path] = [PREFLIGHT, "check", release, "--facts", facts]
        ours, parse = compare(check, [LIBYAML_PARSE, facts])
        lines = longest_finding(check)
    ratio = ours.cpu_seconds / parse.cpu_seconds
    what = f"{DAEMONSETS} DaemonSets on {NODES:,} nodes"
    show(what, f"{ratio:.1f}x libyaml's CPU time ({ours})", "4x, 500 MiB")
    show("the longest of those findings", f"{lines} lines", "a screen")


if __name__ == "__main__":
    main()
