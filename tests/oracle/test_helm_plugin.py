"""`helm preflight` under real Helm 3 and 4. Charts come only from servers started here."""

import functools
import http.server
import json
import re
import subprocess
import threading

import pytest
from real_registry import registry
from samples import NODE, chart, config_map
from support import HELM3, HELM4, PREFLIGHT, ROOT, environment, write

# The finding's message shows what reached the chart.
TEMPLATE = config_map(
    extra="""\
{{- if .Values.word }}
{{ list .Release.Name .Release.Namespace .Values.word .Capabilities.HelmVersion.Version | join "|" | fail }}
{{- end }}
"""
)


class Helm:
    def __init__(self, program, folder):
        self.program, self.folder = program, folder
        homes = {f"HELM_{kind}_HOME": str(folder / kind) for kind in ("CACHE", "CONFIG", "DATA")}
        self.env = environment(
            {**homes, "PREFLIGHT": PREFLIGHT, "HOME": str(folder), "TMPDIR": str(folder / "tmp")}
        )

    def __call__(self, *args, check=True):
        done = subprocess.run(
            [self.program, *args], cwd=self.folder, env=self.env, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def said(self, *args):
        """What the chart's `fail` was given."""
        done = self("preflight", *args, "--facts", "nodes.yaml", "-o", "json", check=False)
        assert done.returncode == 1, done.stderr
        assert list((self.folder / "tmp").iterdir()) == []
        return next(f["message"] for f in json.loads(done.stdout)["findings"] if f["severity"] == "error")


@pytest.fixture(scope="module", params=[(HELM3, 3), (HELM4, 4)], ids=["helm3", "helm4"])
def helm(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("helm")
    write(
        folder, {**chart("agent", TEMPLATE, "word: ''"), "nodes.yaml": NODE, "my values.yaml": "word: file"}
    )
    (folder / "tmp").mkdir()
    helm = Helm(request.param[0], folder)
    helm.major = request.param[1]
    helm("plugin", "install", ROOT / "integrations/helm")
    helm("package", "agent", "--destination", "served")
    return helm


def test_it_takes_every_flag_of_install_and_upgrade(helm):
    """But for those that name a file or take values, which other tests give."""
    samples = {"int": "1", "duration": "1m", "format": "table", "stringToString": "a=b"}
    for command in ("install", "upgrade"):
        own = helm(command, "--help").stdout.split("\nFlags:")[1].split("Global Flags:")[0]
        words = []
        for flag, kind in re.findall(r"^ +(?:-\w, )?(--[a-z-]+)(?: (\S+))?  ", own, re.MULTILINE):
            if not flag.startswith(("--set", "--values", "--help")):
                words += [flag, samples.get(kind, "true")] if kind and "[" not in kind else [flag]
        assert len(words) > 30
        helm("preflight", command, "rel", "./agent", "--facts", "nodes.yaml", *words)


def test_it_takes_the_arguments_of_helm_install(helm):
    assert "no findings" in helm("preflight", "rel", "./agent", "--facts", "nodes.yaml").stdout
    install = [
        "--wait",
        "--timeout",
        "5m",
        "--create-namespace",
        "--description",
        "a b",
        "-lx=y",
        "--dry-run=client",
    ]
    said = helm.said("-n", "ns", "rel", *install, "./agent", "--set", "word=it's $(x)")
    assert f"rel|ns|it's $(x)|v{helm.major}." in said
    assert "release-name|default|file|" in helm.said("-g", "agent", "-f", "my values.yaml")


def test_it_names_the_cluster_that_helm_would_use(helm, monkeypatch):
    """A stand-in for the program prints what it is given, so no cluster is contacted."""
    stand_in = f'#!/bin/sh\n[ "$2" = --help ] && exec "{PREFLIGHT}" "$@"\necho "$KUBECONFIG $*"\n'
    contexts = [{"name": "staging", "context": {"cluster": "c", "namespace": "team"}}]
    clusters = [{"name": "c", "cluster": {"server": "https://cluster.invalid"}}]
    kubeconfig = json.dumps({"contexts": contexts, "clusters": clusters})
    write(helm.folder, {"stand-in": stand_in, "kubeconfig": kubeconfig})
    (helm.folder / "stand-in").chmod(0o755)
    monkeypatch.setitem(helm.env, "PREFLIGHT", "./stand-in")

    given = helm(
        "preflight", "rel", "agent", "--kubeconfig", "kubeconfig", "--kube-context", "staging"
    ).stdout
    assert given.startswith("kubeconfig check --namespace team ")
    assert "--kube-context staging" in given


def test_wrong_use_is_status_2(helm):
    for args, said in [
        (["./agent"], "Usage: helm preflight"),
        (["rel", "./agent", "--sett=a"], "did you mean `--set`"),
        (["rel", "nowhere/agent"], "could not fetch"),
        (["rel", "./agent", "--kube-as-user", "me"], "not supported"),
    ]:
        done = helm("preflight", *args, check=False)
        assert done.returncode == 2 and said in done.stderr


def test_a_chart_and_values_from_a_repository(helm):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=helm.folder / "served")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        helm("repo", "index", "served", "--url", url)
        helm("repo", "add", "local", url)
        try:
            assert "rel|default|x|" in helm.said(
                "rel", "local/agent", "--version", "1.0.0", "--set", "word=x"
            )
            write(helm.folder, {"served/values.yaml": "word: from a URL\nmetadata: [1]\n"})
            assert "|from a URL|" in helm.said("rel", "agent", "--repo", url, "-f", f"{url}/values.yaml")
        finally:
            server.shutdown()


def test_an_oci_chart(helm, tmp_path):
    with registry(tmp_path) as host:
        helm("push", "served/agent-1.0.0.tgz", f"oci://{host}/charts", "--plain-http")
        said = helm.said(
            "rel", f"oci://{host}/charts/agent", "--plain-http", "--version=1.0.0", "--set=word=x"
        )
    assert "rel|default|x|" in said
