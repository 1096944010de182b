"""Faults to plant on the node, each with a twin that differs only in being healthy."""

from dataclasses import dataclass, field

from control_plane import Json
from node_images import reference

TAKEN_PORT = 9100
SETTINGS = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}, "data": {"level": "1"}}


@dataclass
class Part:
    """One container, and the host path that it mounts."""

    container: Json
    host_path: Json = field(default_factory=dict)

    @property
    def stays(self) -> bool:
        """It is healthy once it is ready. The others are healthy once they have ended with status 0."""
        return "readinessProbe" in self.container


@dataclass
class Case:
    name: str
    broken: Part
    twin: Part
    rule: str  # that reports it before the install
    node_says: str  # a pattern, for the pod's status, events or log
    cause: str  # words that each diagnosis must have
    severity: str = "error"
    only_in_log: bool = False
    kind: str = "Pod"


def image(tag: str, **container: object) -> Part:
    return Part({"image": reference(tag), "imagePullPolicy": "Never", **container})


def run(*command: str, **container: object) -> Part:
    return image("tools", command=list(command), **container)


def probed(command: str, **container: object) -> Part:
    probe = {"exec": {"command": [command]}, "periodSeconds": 5, "timeoutSeconds": 600}
    return run("sleep", "inf", readinessProbe=probe, **container)


def hooked(command: str) -> Part:
    return probed("true", lifecycle={"postStart": {"exec": {"command": [command]}}})


def mount(path: str, type: str) -> Part:
    return Part(run("true").container, {"path": path, "type": type})


def port(protocol: str) -> Part:
    return run("true", ports=[{"containerPort": TAKEN_PORT, "hostPort": TAKEN_PORT, "protocol": protocol}])


def setting(name: str, key: str) -> Part:
    return run("true", env=[{"name": "LEVEL", "valueFrom": {"configMapKeyRef": {"name": name, "key": key}}}])


def workload(name: str, parts: dict[str, Part], kind: str = "Pod") -> Json:
    containers, volumes = [], []
    for part_name, part in parts.items():
        containers.append({"name": part_name, **part.container})
        if part.host_path:
            containers[-1]["volumeMounts"] = [{"name": part_name, "mountPath": "/mnt"}]
            volumes.append({"name": part_name, "hostPath": part.host_path})
    # A network and a token of its own would double what a pod costs.
    spec = {
        "hostNetwork": True,
        "automountServiceAccountToken": False,
        "terminationGracePeriodSeconds": 1,
        "containers": containers,
        "volumes": volumes,
    }
    labels = {"app": name}
    metadata = {"name": name, "namespace": "default", "labels": labels}
    if kind == "Pod":
        return {
            "apiVersion": "v1",
            "kind": kind,
            "metadata": metadata,
            "spec": {**spec, "restartPolicy": "Never"},
        }
    owner = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": spec}}
    return {"apiVersion": "apps/v1", "kind": kind, "metadata": metadata, "spec": owner}


PORT_HOLDER = workload("holder", {"holder": run("sleep", "inf", ports=[{"containerPort": TAKEN_PORT}])})
NON_ROOT = {"runAsNonRoot": True}
SCRIPT = run("/app/script")
DYNAMIC = run("/app/dynamic")

COMMANDS = [
    Case(
        "command-absent",
        run("/app/absent"),
        SCRIPT,
        "command-not-found",
        "stat /app/absent: no such file",
        "no program `/app/absent`",
    ),
    Case(
        "command-not-in-path",
        run("script"),
        run("script", env=[{"name": "PATH", "value": "/app"}]),
        "command-not-found",
        r"executable file not found in \$PATH",
        "no program `script`",
    ),
    Case(
        "command-not-given",
        image("no-command"),
        image("no-command", args=["true"]),
        "command-not-found",
        "no command specified",
        "names a command",
    ),
    Case(
        "command-not-executable",
        run("/app/not-executable"),
        run("sh", "/app/not-executable"),
        "command-not-executable",
        "/app/not-executable.*permission denied",
        "`/app/not-executable` cannot be executed",
    ),
    Case(
        "command-is-a-folder",
        run("/app"),
        SCRIPT,
        "command-not-executable",
        "/app.*(permission denied|is a directory)",
        "`/app` cannot be executed",
    ),
    Case(
        "probe-absent",
        probed("curl"),
        hooked("true"),
        "command-not-found",
        "Readiness probe.*curl.*not found",
        "no program `curl`",
    ),
    Case(
        "hook-absent",
        hooked("curl"),
        hooked("true"),
        "command-not-found",
        "FailedPostStartHook",
        "`postStart` hook",
    ),
]

PROGRAMS = [
    Case(
        "interpreter-absent",
        run("/app/for-bash"),
        SCRIPT,
        "missing-interpreter",
        "exec /app/for-bash: no such file",
        "interpreter",
        only_in_log=True,
        kind="DaemonSet",
    ),
    Case(
        "interpreter-of-env-absent",
        run("/app/env-python"),
        run("/app/env-sh"),
        "missing-interpreter",
        "python3.*No such file",
        "no program `python3`",
        only_in_log=True,
    ),
    Case(
        "carriage-return",
        run("/app/from-windows"),
        SCRIPT,
        "missing-interpreter",
        "exec /app/from-windows: no such file",
        "carriage return",
        only_in_log=True,
    ),
    Case(
        "no-first-line",
        run("/app/no-first-line"),
        SCRIPT,
        "missing-interpreter",
        "exec format error",
        "script without `#!`",
        only_in_log=True,
    ),
    Case(
        "loader-absent",
        run("/app/for-musl"),
        DYNAMIC,
        "missing-interpreter",
        "exec /app/for-musl: no such file",
        "loader",
        only_in_log=True,
    ),
    Case(
        "glibc-too-old",
        run("/app/for-new-glibc"),
        DYNAMIC,
        "glibc-too-old",
        "GLIBC_2.99' not found",
        "needs glibc 2.99",
        only_in_log=True,
    ),
    Case(
        "program-for-arm64",
        run("/app/for-arm64"),
        DYNAMIC,
        "binary-wrong-architecture",
        "exec format error",
        "another architecture",
        only_in_log=True,
    ),
    Case(
        "image-for-arm64",
        image("arm64"),
        image("user-by-name"),
        "image-wrong-platform",
        "exec format error",
        "another architecture",
        only_in_log=True,
    ),
]

USERS = [
    Case(
        "user-is-root",
        run("true", securityContext=NON_ROOT),
        run("true", securityContext={**NON_ROOT, "runAsUser": 2000}),
        "run-as-non-root-conflict",
        "image will run as root",
        "the image runs as root",
    ),
    Case(
        "user-by-name",
        image("user-by-name", securityContext=NON_ROOT),
        image("user-by-number", securityContext=NON_ROOT),
        "run-as-non-root-conflict",
        "non-numeric user",
        "gives its user by name",
    ),
    Case(
        "user-unknown",
        image("user-unknown"),
        image("user-by-name"),
        "unknown-image-user",
        "no users found",
        "not in its /etc/passwd",
    ),
    Case(
        "user-may-not-execute",
        run("/app/only-for-root", securityContext={"runAsUser": 1000}),
        run("/app/only-for-root"),
        "command-not-executable",
        "can't open '/app/only-for-root': Permission denied",
        "may not read the script `/app/only-for-root`",
        only_in_log=True,
    ),
]

# guest/boot.sh makes what is under /srv.
HOST_PATHS = [
    Case(
        "path-absent",
        mount("/srv/absent", "Directory"),
        mount("/srv/new", "DirectoryOrCreate"),
        "host-path-mismatch",
        "/srv/absent is not a directory",
        "no `/srv/absent`",
    ),
    Case(
        "path-is-a-folder",
        mount("/srv/folder", "File"),
        mount("/srv/file", "File"),
        "host-path-mismatch",
        "/srv/folder is not a file",
        "no `/srv/folder`",
    ),
    Case(
        "path-of-another-runtime",
        mount("/run/k3s/containerd/containerd.sock", "Socket"),
        mount("/run/containerd/containerd.sock", "Socket"),
        "host-path-mismatch",
        "is not a socket",
        "no `/run/k3s/containerd/containerd.sock`",
    ),
    Case(
        "path-without-folder",
        mount("/srv/none/lock", "FileOrCreate"),
        mount("/srv/folder/lock", "FileOrCreate"),
        "host-path-mismatch",
        "open /srv/none/lock: no such file",
        "the folder of `/srv/none/lock`",
    ),
    Case(
        "path-read-only",
        mount("/srv/read-only/new", "DirectoryOrCreate"),
        mount("/srv/new", "DirectoryOrCreate"),
        "host-path-mismatch",
        "read-only file system",
        "`/srv/read-only/new` cannot be created",
    ),
]

OTHERS = [
    Case(
        "port-taken",
        port("TCP"),
        port("UDP"),
        "host-port-taken",
        "didn't have free ports",
        "the same host port",
        kind="DaemonSet",
    ),
    Case(
        "config-map-absent",
        setting("absent", "level"),
        setting("settings", "level"),
        "missing-reference",
        "configmap .*absent.* not found",
        "the ConfigMap `absent` does not exist",
    ),
    Case(
        "key-absent",
        setting("settings", "depth"),
        setting("settings", "level"),
        "dangling-key",
        "couldn't find key depth",
        "has no key `depth`",
        severity="warning",
    ),
]

CASES = COMMANDS + PROGRAMS + USERS + HOST_PATHS + OTHERS


def broken(case: Case) -> Json:
    return workload(case.name, {"app": case.broken}, case.kind)


def twins(stay: bool) -> Json:
    """Containers fail one by one, so the twins share a pod. Equal ones run once."""
    parts: dict[str, Part] = {}
    for case in CASES:
        if case.twin.stays == stay and case.twin not in parts.values():
            parts[case.name] = case.twin
    return workload("twins-that-stay" if stay else "twins-that-end", parts)
