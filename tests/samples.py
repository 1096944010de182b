"""Small inputs, and a Git repository to hold them, for the tests of the command line and the gate."""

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


def chart(folder, template=None, values="", metadata=""):
    """The files of a chart with one template, for `write`."""
    name = folder.rsplit("/", 1)[-1]
    return {
        f"{folder}/Chart.yaml": f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n{metadata}",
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
