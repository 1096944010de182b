"""Small inputs that several tests share, a Git repository to hold them, and short views of a report."""

import json
import subprocess

from support import environment, write

GIT_ENV = {
    "GIT_CONFIG_GLOBAL": "/dev/null",
    "GIT_CONFIG_SYSTEM": "/dev/null",
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.com",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.com",
}

NODE = """\
apiVersion: v1
kind: Node
metadata:
  name: worker
  labels: {kubernetes.io/os: linux}
"""


def config_map(name="a", extra=""):
    """Clean, unless `extra`, which starts at line 5, makes it otherwise."""
    return f"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n{extra}"


def broken(name="a"):
    """Has one error: `unknown-field` at line 5."""
    return config_map(name, "dta: {}\n")


def daemonset(container=None, **pod):
    """Clean, unless the container's fields or the pod's make it otherwise."""
    labels = {"app": "agent"}
    containers = [{"name": "agent", "image": "example.com/agent:1", **(container or {})}]
    template = {"metadata": {"labels": labels}, "spec": {"containers": containers, **pod}}
    spec = {"selector": {"matchLabels": labels}, "template": template}
    return document("apps/v1", "DaemonSet", "agent", spec=spec)


def crd(kind, group, spec, scope="Namespaced"):
    """With the one version v1, whose `spec` has the given schema."""
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    plural = f"{kind.lower()}s"
    definition = {
        "group": group,
        "scope": scope,
        "names": {"kind": kind, "plural": plural},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
    }
    return document(
        "apiextensions.k8s.io/v1", "CustomResourceDefinition", f"{plural}.{group}", spec=definition
    )


def document(api_version, kind, name, **rest):
    """One object of a stream, as JSON on one line."""
    head = {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}}
    return f"---\n{json.dumps({**head, **rest})}\n"


def chart_yaml(name="app", more=""):
    return f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n{more}"


def chart(folder, template=None, values="", metadata=""):
    """The files of a chart with one template, for `write`."""
    name = folder.rsplit("/", 1)[-1]
    return {
        f"{folder}/Chart.yaml": chart_yaml(name, metadata),
        f"{folder}/values.yaml": values,
        f"{folder}/templates/map.yaml": template or config_map(name),
    }


def git(folder, *args):
    done = subprocess.run(
        ["git", *args], cwd=folder, env=environment(GIT_ENV), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit(folder, files):
    """Writes the files and commits everything, in a new repository if there is none."""
    write(folder, files)
    if not (folder / ".git").exists():
        git(folder, "init", "-q", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "-m", "change")
    return folder


def places(report):
    return [(f["file"], f["line"], f["rule"]) for f in report["findings"]]


def summary(report):
    return [f"{f['severity']} {f['rule']}" for f in report["findings"]]
