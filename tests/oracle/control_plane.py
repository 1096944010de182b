"""A real Kubernetes control plane on loopback: etcd and kube-apiserver, with no kubelet.

    with ControlPlane(folder) as cluster:
        reply = cluster.create({"apiVersion": "v1", "kind": "ConfigMap", ...}, dry_run=True)

Every port is chosen free, every file lies in `folder`, and only processes started here are stopped.
Three users exist: `admin` by token and by client certificate, and `viewer`, who has a token and
no rights until a test binds a role to it.
"""

import http.client
import json
import os
import secrets
import socket
import ssl
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HOST = "127.0.0.1"
# Where pods find the API server: the first address of the service range.
SERVICE_ADDRESS = "10.96.0.1"
START_SECONDS = 180
IDLE_SECONDS = 20
# Webhooks would be dialled, and hand-made nodes would be tainted as not ready.
PLUGINS_OFF = "MutatingAdmissionWebhook,ValidatingAdmissionWebhook,TaintNodesByCondition"
CONTROLLERS = "clusterrole-aggregation,daemonset,deployment,replicaset,serviceaccount"


@dataclass
class Reply:
    """The API server's answer. `body` is empty when it was not JSON."""

    status: int
    body: Json
    warnings: list[str]

    @property
    def ok(self) -> bool:
        return self.status < 300

    @property
    def message(self) -> str:
        return str(self.body.get("message", ""))


def free_ports(count: int) -> list[int]:
    sockets = [socket.create_server((HOST, 0)) for _ in range(count)]
    ports = [int(held.getsockname()[1]) for held in sockets]
    for held in sockets:
        held.close()
    return ports


def wait_until(condition: Callable[[], object], what: str, seconds: float = START_SECONDS) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.05)


class ControlPlane:
    """`server` names another kube-apiserver binary; `flags` are added to its command line."""

    def __init__(self, folder: Path, server: str = "kube-apiserver", flags: Sequence[str] = ()):
        self.folder = folder
        self.server = server
        self.flags = list(flags)
        self.port, self._etcd_port, self._peer_port = free_ports(3)
        self.url = f"https://{HOST}:{self.port}"
        self.token = secrets.token_hex(16)
        self.viewer_token = secrets.token_hex(16)
        self.ca = folder / "ca.crt"
        self.client_cert = folder / "client.crt"
        self.client_key = folder / "client.key"
        self.kubeconfig = folder / "admin.kubeconfig"
        self.env = {**os.environ, "KUBECONFIG": str(self.kubeconfig)}
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._connection: http.client.HTTPSConnection | None = None
        self._reuse_until = 0.0
        self._resources: dict[tuple[str, str], Json] = {}
        self._namespaces: set[str] = set()

    def __enter__(self) -> "ControlPlane":
        try:
            self._start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        for process in reversed(self._processes.values()):
            process.kill()
            process.wait()
        self._processes.clear()

    def start_controllers(self) -> None:
        """Adds the controller manager and the scheduler, for tests that watch pods appear."""
        if "scheduler" in self._processes:
            return
        shared = [
            f"--kubeconfig={self.kubeconfig}",
            "--secure-port=0",
            "--leader-elect=false",
        ]
        shared += ["--kube-api-qps=1000", "--kube-api-burst=1000"]
        self._spawn(
            "manager",
            ["kube-controller-manager", f"--controllers={CONTROLLERS}", *shared],
        )
        self._spawn("scheduler", ["kube-scheduler", *shared])

    def write_kubeconfig(self, path: Path, user: Json, namespace: str = "default") -> Path:
        """A kubeconfig for this cluster; `user` is its `users[].user` entry."""
        cluster = {"server": self.url, "certificate-authority": str(self.ca)}
        context = {"cluster": "test", "user": "test", "namespace": namespace}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "clusters": [{"name": "test", "cluster": cluster}],
            "contexts": [{"name": "test", "context": context}],
            "users": [{"name": "test", "user": user}],
        }
        path.write_text(json.dumps(config, indent=1))
        return path

    def request(
        self,
        method: str,
        path: str,
        body: object = None,
        content_type: str = "application/json",
    ) -> Reply:
        """One request as `admin`, on a connection that is kept open. Bytes are sent as they are."""
        # The server closes a connection that has been idle for long.
        if self._connection is None or time.monotonic() > self._reuse_until:
            context = ssl.create_default_context(cafile=self.ca)
            self._connection = http.client.HTTPSConnection(
                HOST, self.port, context=context, timeout=START_SECONDS
            )
        self._reuse_until = time.monotonic() + IDLE_SECONDS
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Content-Type": content_type,
            "Accept": "application/json",
        }
        payload = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            self._connection.request(method, path, payload, headers)
            response = self._connection.getresponse()
            text = response.read()
        except (OSError, http.client.HTTPException):
            self._connection.close()
            raise
        parsed = json.loads(text) if text.startswith(b"{") else {}
        return Reply(response.status, parsed, response.headers.get_all("Warning") or [])

    def resource(self, api_version: str, kind: str) -> Json | None:
        """The discovery entry of a kind; None when the server does not serve it."""
        if (api_version, kind) not in self._resources:
            for entry in self.request("GET", api_root(api_version)).body.get("resources", []):
                if "/" not in entry["name"]:
                    self._resources[api_version, entry["kind"]] = entry
        return self._resources.get((api_version, kind))

    def collection(self, api_version: str, kind: str, namespace: str = "default") -> str:
        """The URL path that objects of a kind are created at."""
        entry = self.resource(api_version, kind)
        if entry is None:
            raise LookupError(f"{api_version} {kind} is not served")
        scope = f"/namespaces/{namespace}" if entry["namespaced"] else ""
        return f"{api_root(api_version)}{scope}/{entry['name']}"

    def path_of(self, obj: Json) -> str:
        """The URL path of one object."""
        return f"{self._collection_of(obj)}/{obj['metadata']['name']}"

    def create(self, obj: Json, dry_run: bool = False) -> Reply:
        """Creates with strict field validation. A new CRD is waited for until it is served."""
        reply = self.request("POST", self._collection_of(obj) + options(dry_run), obj)
        if reply.ok and not dry_run and obj["kind"] == "CustomResourceDefinition":
            spec = obj["spec"]
            version = next(entry["name"] for entry in spec["versions"] if entry["served"])
            kind = spec["names"]["kind"]
            wait_until(lambda: self.resource(f"{spec['group']}/{version}", kind), kind)
        return reply

    def replace(self, obj: Json, dry_run: bool = False) -> Reply:
        return self.request("PUT", self.path_of(obj) + options(dry_run), obj)

    def delete(self, obj: Json) -> Reply:
        return self.request("DELETE", self.path_of(obj) + "?gracePeriodSeconds=0")

    def namespace(self, name: str, labels: dict[str, str] | None = None) -> None:
        """Creates a namespace, once, with the `default` account that pods need."""
        if name in self._namespaces:
            return
        self._namespaces.add(name)
        metadata = {"name": name, "labels": labels or {}}
        self.create({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})
        account = {"name": "default", "namespace": name}
        self.create({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": account})

    def _collection_of(self, obj: Json) -> str:
        namespace = (obj.get("metadata") or {}).get("namespace") or "default"
        return self.collection(obj["apiVersion"], obj["kind"], namespace)

    def _start(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._make_credentials()
        self.write_kubeconfig(self.kubeconfig, {"token": self.token})
        self._spawn("etcd", self._etcd_command())
        self._spawn("apiserver", self._server_command())
        wait_until(self._ready, "the API server")
        self.namespace("default")

    def _ready(self) -> bool:
        for name, process in self._processes.items():
            if process.poll() is not None:
                log = (self.folder / f"{name}.log").read_text()
                raise RuntimeError(f"{name} exited:\n{log[-2000:]}")
        try:
            return self.request("GET", "/readyz").ok
        except (OSError, http.client.HTTPException):
            return False

    def _spawn(self, name: str, command: list[str]) -> None:
        with (self.folder / f"{name}.log").open("wb") as log:
            self._processes[name] = subprocess.Popen(
                command, cwd=self.folder, env=self.env, stdout=log, stderr=log
            )

    def _etcd_command(self) -> list[str]:
        clients = f"http://{HOST}:{self._etcd_port}"
        peers = f"http://{HOST}:{self._peer_port}"
        return [
            "etcd",
            "--data-dir=etcd",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
            "--unsafe-no-fsync",
        ]

    def _server_command(self) -> list[str]:
        return [
            self.server,
            f"--etcd-servers=http://{HOST}:{self._etcd_port}",
            f"--bind-address={HOST}",
            f"--advertise-address={HOST}",
            f"--secure-port={self.port}",
            "--endpoint-reconciler-type=none",
            "--allow-privileged=true",
            "--authorization-mode=RBAC",
            "--token-auth-file=tokens.csv",
            "--client-ca-file=ca.crt",
            "--tls-cert-file=server.crt",
            "--tls-private-key-file=server.key",
            "--service-account-key-file=account.key",
            "--service-account-signing-key-file=account.key",
            f"--service-account-issuer={self.url}",
            "--service-cluster-ip-range=10.96.0.0/16",
            f"--disable-admission-plugins={PLUGINS_OFF}",
            *self.flags,
        ]

    def _make_credentials(self) -> None:
        (self.folder / "tokens.csv").write_text(
            f"{self.token},admin,1,system:masters\n{self.viewer_token},viewer,2\n"
        )
        self._openssl("ecparam", "-name", "prime256v1", "-genkey", "-noout", "-out", "account.key")
        self._certificate("ca", "/CN=test-ca")
        signed = [
            "-CA",
            "ca.crt",
            "-CAkey",
            "ca.key",
            "-addext",
            "basicConstraints=CA:FALSE",
        ]
        names = f"subjectAltName=IP:{HOST},IP:{SERVICE_ADDRESS},DNS:localhost,DNS:kubernetes.test"
        self._certificate("server", "/CN=kube-apiserver", *signed, "-addext", names)
        self._certificate("client", "/O=system:masters/CN=admin", *signed)

    def _certificate(self, name: str, subject: str, *more: str) -> None:
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
        files = ["-keyout", f"{name}.key", "-out", f"{name}.crt"]
        self._openssl("req", "-x509", "-days", "2", "-subj", subject, *key, *files, *more)

    def _openssl(self, *arguments: str) -> None:
        subprocess.run(["openssl", *arguments], cwd=self.folder, check=True, capture_output=True)


def api_root(api_version: str) -> str:
    return f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"


def options(dry_run: bool) -> str:
    return "?fieldValidation=Strict" + ("&dryRun=All" if dry_run else "")
