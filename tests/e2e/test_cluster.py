"""The API client against a small server of our own, for what a real one will not do on request."""

import base64
import json
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from samples import daemonset
from support import report, run, write
from troubles import pod, waiting

TOKEN = "the-bearer-token"
SERVED = {"nodes": "Node", "pods": "Pod", "secrets": "Secret"}


def node(name):
    return {"metadata": {"name": name, "labels": {"kubernetes.io/os": "linux"}}}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        url = urlsplit(self.path)
        self.server.requests.append(self)
        route = self.server.routes.get(url.path, (404, {}))
        status, body = route(parse_qs(url.query)) if callable(route) else route
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            status, body = 401, {}
        text = body.encode() if isinstance(body, str) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text)


@pytest.fixture(scope="module")
def listener(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    names = "-subj /CN=api -addext subjectAltName=DNS:api.test -keyout key.pem -out ca.pem"
    subprocess.run([*command.split(), *names.split()], cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "ca.pem", folder / "key.pem")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.ca = (folder / "ca.pem").read_bytes()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def server(listener):
    listener.requests = []
    listener.routes = {
        "/version": (200, {"gitVersion": "v1.31.3"}),
        "/api": (200, {"versions": ["v1"]}),
        "/apis": (200, {"groups": []}),
        "/api/v1": (200, {"resources": [{"name": name, "kind": kind} for name, kind in SERVED.items()]}),
        "/api/v1/nodes": (200, {"items": [node("a")]}),
        "/api/v1/pods": (200, {"items": []}),
        "/api/v1/secrets": (200, {"items": None}),
    }
    return listener


def kubeconfig(server, /, user=None, **cluster):
    cluster = {
        "server": f"https://127.0.0.1:{server.server_port}",
        "tls-server-name": "api.test",
        "certificate-authority-data": base64.b64encode(server.ca).decode(),
        **cluster,
    }
    return {
        "current-context": "here",
        "contexts": [{"name": "here", "context": {"cluster": "c", "user": "u", "namespace": "team"}}],
        "clusters": [{"name": "c", "cluster": cluster}],
        "users": [{"name": "u", "user": user or {"token": TOKEN}}],
    }


def connected(folder, config):
    return {"KUBECONFIG": str(write(folder, {"config": json.dumps(config)}) / "config")}


def snapshot(folder, config):
    done = run("facts", env=connected(folder, config))
    assert done.returncode == 0, done.stderr
    return list(yaml.safe_load_all(done.stdout))


def names(documents, kind):
    return [d.get("node") or d["metadata"]["name"] for d in documents if d["kind"] == kind]


def check_chart(server, folder, template, *flags, metadata=""):
    files = {
        "Chart.yaml": f"apiVersion: v2\nname: web\nversion: 1.0.0\n{metadata}",
        "templates/a.yaml": template,
    }
    return report("check", write(folder / "web", files), *flags, env=connected(folder, kubeconfig(server)))


def test_a_name_that_is_made_from_a_secret_is_in_no_request(server, tmp_path):
    secret = {"metadata": {"name": "db", "namespace": "team"}, "data": {"k": "bWFyemlwYW4="}}
    asked = []

    def secrets(query):
        asked.append(str(query))
        return 200, {"items": [secret]}

    server.routes["/api/v1/namespaces/team/secrets"] = secrets
    template = """{{ $word := (lookup "v1" "Secret" "team" "db").data.k | b64dec }}
# {{ lookup "v1" "Secret" "team" $word }} {{ lookup "v1" "Secret" $word "db" }} {{ lookup "v1" $word "" "" }}
{apiVersion: v1, kind: Secret, metadata: {name: {{ $word }} } }"""
    result = check_chart(server, tmp_path, template)
    assert "metadata.name=db" in str(asked)
    assert "marzipan" not in str([asked, result, [request.path for request in server.requests]])


def test_without_the_right_to_list_secrets_lookup_is_unchecked(server, tmp_path):
    server.routes["/api/v1/secrets"] = server.routes["/api/v1/namespaces/team/secrets"] = (403, {})
    result = check_chart(server, tmp_path, '# {{ (lookup "v1" "Secret" "team" "db").data.k }}')
    assert result["status"] == 0
    assert any("lookup" in str(gap) and "list secrets in team" in str(gap) for gap in result["unchecked"])


@pytest.mark.parametrize("helm", [3, 4])
def test_a_managed_cluster_has_a_suffix_and_a_plus(server, tmp_path, helm):
    server.routes["/version"] = (200, {"gitVersion": "v1.34.1-eks-1", "minor": "34+"})
    template = '{{ printf "%s %s" .Capabilities.KubeVersion .Capabilities.KubeVersion.Minor | fail }}'
    result = check_chart(
        server, tmp_path, template, "--helm-version", helm, metadata="kubeVersion: '>=1.30.0'"
    )
    messages = {f["rule"]: f["message"] for f in result["findings"]}
    assert messages["template-error"] == "v1.34.1-eks-1 34+" and "unsupported-kube-version" in messages


def test_check_uses_the_contexts_namespace_and_the_clusters_nodes(server, tmp_path):
    result = report("check", "-", stdin=daemonset(), env=connected(tmp_path, kubeconfig(server)))
    assert [(p["namespace"], p["nodes"]) for p in result["placement"]] == [("team", ["a"])]


def test_nothing_is_contacted_with_facts_or_by_lint(server, tmp_path):
    env = connected(tmp_path, kubeconfig(server))
    write(tmp_path, {"facts.yaml": "apiVersion: preflight/v1\nkind: ClusterFacts\n"})
    assert run("check", "-", "--facts", tmp_path / "facts.yaml", stdin=daemonset(), env=env).returncode == 0
    assert run("lint", "-", stdin=daemonset(), env=env).returncode == 0
    assert server.requests == []


def test_a_pods_account_is_not_used_unasked(server):
    env = {"KUBERNETES_SERVICE_HOST": "127.0.0.1", "KUBERNETES_SERVICE_PORT": str(server.server_port)}
    done = run("check", "-", stdin=daemonset(), env=env)
    assert (done.returncode, server.requests) == (2, [])
    assert "--facts" in done.stderr and "--in-cluster" in done.stderr


def test_files_merge_with_the_first_winning_and_paths_relative_to_their_own(server, tmp_path):
    first = kubeconfig(server, **{"certificate-authority-data": "", "certificate-authority": "ca.pem"})
    del first["users"]
    second = kubeconfig(server, {"tokenFile": "token", "as": "auditor"}, server="https://127.0.0.1:1")
    files = {"a/config": yaml.dump(first), "a/ca.pem": server.ca, "b/token": TOKEN + "\n"}
    write(tmp_path, {**files, "b/config": yaml.dump(second).encode("utf-16")})
    done = run("facts", cwd=tmp_path, env={"KUBECONFIG": "a/config::missing:b/config"})
    assert done.returncode == 0, done.stderr
    assert server.requests[0].headers["Impersonate-User"] == "auditor"


def test_a_plugin_is_told_about_the_cluster_and_run_again_after_a_401(server, tmp_path):
    version = "client.authentication.k8s.io/v1"
    credential = json.dumps({"apiVersion": version, "kind": "ExecCredential", "status": {"token": "%s"}})
    script = f"""#!/bin/sh
[ -e "$SEEN" ] && token=$1 || token=stale
printf %s "$KUBERNETES_EXEC_INFO" >"$SEEN"
printf '{credential}' "$token"
"""
    (write(tmp_path, {"login": script}) / "login").chmod(0o755)
    plugin = {"apiVersion": version, "command": "./login", "args": [TOKEN], "provideClusterInfo": True}
    plugin["env"] = [{"name": "SEEN", "value": str(tmp_path / "seen")}]
    assert names(snapshot(tmp_path, kubeconfig(server, {"exec": plugin})), "Node") == ["a"]
    told = json.loads((tmp_path / "seen").read_text())["spec"]
    assert (told["interactive"], told["cluster"]["tls-server-name"]) == (False, "api.test")


def test_paging_survives_throttling_and_an_expired_token(server, tmp_path):
    troubles = [410, 503, 429]

    def nodes(query):
        if "continue" not in query:
            return 200, {"metadata": {"continue": "a+b="}, "items": [node("a" if not troubles else "gone")]}
        assert query["continue"] == ["a+b="]
        return (troubles.pop(), {}) if troubles else (200, {"items": [node("b")]})

    server.routes["/api/v1/nodes"] = nodes
    assert names(snapshot(tmp_path, kubeconfig(server)), "Node") == ["a", "b"]


@pytest.mark.parametrize(
    ("change", "routes", "cause"),
    [
        ({"server": "https://127.0.0.1:1"}, {}, "127.0.0.1:1"),
        ({"tls-server-name": "other.test"}, {}, "certificate"),
        ({"certificate-authority-data": ""}, {}, "certificate"),
        ({"certificate-authority-data": "%"}, {}, "not base64"),
        ({"user": {"token": "wrong-secret"}}, {}, "rejects the credentials"),
        (
            {"user": {"exec": {"apiVersion": "client.authentication.k8s.io/v1", "command": "no-such"}}},
            {},
            "not installed",
        ),
        ({}, {"/version": (404, {})}, "Kubernetes API server"),
        ({}, {"/api/v1/nodes": (200, '{"items": [')}, "cut off"),
        ({}, {"/api/v1/nodes": (500, {"message": "etcd is down"})}, "etcd is down"),
        ({}, {"/api/v1/nodes": (200, {"metadata": {"continue": "x"}, "items": []})}, "repeats"),
    ],
)
def test_a_cluster_that_cannot_be_read_is_exit_2_with_the_cause(server, tmp_path, change, routes, cause):
    server.routes.update(routes)
    done = run("facts", env=connected(tmp_path, kubeconfig(server, **change)))
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert TOKEN not in done.stderr and "wrong-secret" not in done.stderr


def test_secret_data_stays_out_even_if_the_server_sends_it(server, tmp_path):
    copy = {"kubectl.kubernetes.io/last-applied-configuration": "hunter2"}
    secret = {"metadata": {"name": "db", "namespace": "team", "annotations": copy}, "data": {"k": "hunter2"}}
    server.routes["/api/v1/secrets"] = (200, {"items": [secret]})
    documents = snapshot(tmp_path, kubeconfig(server))
    assert names(documents, "Secret") == ["db"]
    assert "hunter2" not in str(documents)


READ = ["--listen=$(IP):9100", "--csi-address", "unix:///csi/a.sock", "--on=false", "--node-label", "gpu"]


def test_a_snapshot_keeps_only_the_words_of_a_command_that_checks_read(server, tmp_path):
    script = 'echo "marzipan marzipan; x"\ncat <<END\nEND\nget --from=https://marzipan.example.com/a'
    container = {
        "name": "a",
        "command": ["sh", "-c", "redis-cli -a marzipan ping && exec /bin/app --seed=Zq81mmT0x --v=2"],
        "args": ["--requirepass", "marzipan cake", "--login", "marzipan", "--type=rbd", *READ, "-ec", script],
        "env": [{"name": "HOOK", "value": "/hook/Zq81mmT0x"}, {"name": "ROOT", "value": "/host"}],
        "livenessProbe": {"exec": {"command": ["probe", "marzipan"]}},
        "readinessProbe": {"httpGet": {"path": "/marzipan", "port": 80}},
    }
    spec = {"template": {"spec": {"containers": [container]}}}
    version = {"groupVersion": "apps/v1", "version": "v1"}
    server.routes |= {
        "/apis": (200, {"groups": [{"name": "apps", "versions": [version]}]}),
        "/apis/apps/v1": (200, {"resources": [{"name": "deployments", "kind": "Deployment"}]}),
        "/apis/apps/v1/deployments": (200, {"items": [{"metadata": {"name": "a"}, "spec": spec}]}),
    }
    (saved,) = (d for d in snapshot(tmp_path, kubeconfig(server)) if d["kind"] == "Deployment")
    kept = saved["spec"]["template"]["spec"]["containers"][0]
    assert kept["command"][2] == "redis-cli -a <redacted> <redacted> && exec /bin/app --seed=<redacted> --v=2"
    *flags, script = (word.replace("<redacted>", "_") for word in kept["args"])
    assert flags == ["--requirepass", "_", "--login", "_", "--type=rbd", *READ, "-ec"]
    assert script == 'echo "_ _; x"\ncat <<END\nEND\nget --from=_'
    assert [variable["value"] for variable in kept["env"]] == ["<redacted>", "/host"]
    assert "marzipan" not in str(saved)


def test_collector_logs_become_host_facts_and_silent_nodes_stay_unknown(server, tmp_path):
    labels = {"app.kubernetes.io/name": "preflight-collector"}
    pods = [
        {"metadata": {"name": n, "namespace": "c", "labels": labels}, "spec": {"nodeName": n}} for n in "abc"
    ]
    facts = "apiVersion: preflight/v1\nkind: HostFacts\nnode: a\nvirtualization: kvm\n"
    server.routes["/api/v1/pods"] = (200, {"items": pods})
    server.routes["/api/v1/namespaces/c/pods/a/log"] = (200, facts)
    server.routes["/api/v1/namespaces/c/pods/b/log"] = (500, {"message": "no route to the kubelet"})
    server.routes["/api/v1/namespaces/c/pods/c/log"] = (200, facts)
    done = run("facts", env=connected(tmp_path, kubeconfig(server)))
    assert names(yaml.safe_load_all(done.stdout), "HostFacts") == ["a"]
    assert "the host facts of b, c" in done.stderr


def test_a_newer_cluster_brings_its_own_schemas(server, tmp_path):
    kind = [{"group": "", "version": "v1", "kind": "Secret"}]
    fields = {name: {"type": "string"} for name in ("apiVersion", "kind", "rotation")}
    fields["metadata"] = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    schema = {"type": "object", "properties": fields, "x-kubernetes-group-version-kind": kind}
    server.routes["/version"] = (200, {"gitVersion": "v1.99.0"})
    server.routes["/openapi/v3/api/v1"] = (
        200,
        {"components": {"schemas": {"io.k8s.api.core.v1.Secret": schema}}},
    )
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nrotation: daily\nrotatoin: daily\n"
    found = report("check", "-", stdin=secret, env=connected(tmp_path, kubeconfig(server)))["findings"]
    assert [(f["rule"], f["severity"], f["line"]) for f in found] == [("unknown-field", "error", 5)]


def test_logs_are_read_on_request_and_masked(server, tmp_path):
    crashing = pod(waiting("CrashLoopBackOff"), owner=None)
    del crashing["kind"], crashing["apiVersion"]
    asked = []

    def log(query):
        asked.append(query)
        return 200, "starting\nwith Zq81mmXk: listen tcp :9100: bind: address already in use\nbye\n"

    server.routes["/api/v1/pods"] = (200, {"items": [crashing]})
    server.routes["/api/v1/namespaces/ops/pods/agent-a/log"] = log
    env = connected(tmp_path, kubeconfig(server))
    assert "--logs" in str(report("check", "--installed", "-A", env=env)["findings"])
    assert "9100" not in run("facts", env=env).stdout and asked == []

    result = report("check", "--installed", "-A", "--logs", env=env)
    assert [(query["container"], query["previous"]) for query in asked] == [(["agent"], ["true"])]
    assert "the port 9100 is taken" in str(result) and "Zq81mmXk" not in str(result)

    server.routes["/api/v1/namespaces/ops/pods/agent-a/log"] = (403, {})
    assert "get pods/log" in str(report("check", "--installed", "-A", "--logs", env=env)["unchecked"])


def test_a_snapshot_keeps_a_node_s_range_for_pods(server, tmp_path):
    spec = {"podCIDR": "10.42.1.0/24", "podCIDRs": ["10.42.1.0/24", "fd00:1::/64"]}
    server.routes["/api/v1/nodes"] = (200, {"items": [{**node("a"), "spec": spec}]})
    (saved,) = (d for d in snapshot(tmp_path, kubeconfig(server)) if d["kind"] == "Node")
    assert saved["spec"] == spec
