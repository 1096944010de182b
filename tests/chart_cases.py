"""Reads testdata/charts/*.txt: small charts, commands, and what real Helm printed for them.

`-- path` opens a file. A folder named NAME.tgz is packed into that archive. `$ arguments` opens a
command: the arguments of `helm template rel`, then its output, or `[fails]`. Where Helm 4 differs
from Helm 3, its output follows a line `[helm 4]`.
"""

import io
import re
import shlex
import tarfile

from support import TESTDATA, run, write

FIXTURES = sorted((TESTDATA / "charts").glob("*.txt"))
FAILS = "[fails]\n"
HELM_4 = "[helm 4]\n"


def pack(files):
    """A gzipped tar of {path: text or bytes}."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as tar:
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return out.getvalue()


def pack_archives(files):
    plain, archives = {}, {}
    for name, content in files.items():
        archive, mark, inner = name.partition(".tgz/")
        if mark:
            archives.setdefault(f"{archive}.tgz", {})[f"top/{inner}"] = content
        else:
            plain[name] = content
    return plain | {name: pack(pack_archives(inner)) for name, inner in archives.items()}


def unpack(fixture, folder):
    """Writes the files. Returns the text before the commands, and {arguments: {major: output}}."""
    head, *commands = re.split(r"^\$ (.*)\n", fixture.read_text(), flags=re.M)
    _, *files = re.split(r"^-- (.*)\n", head, flags=re.M)
    write(folder, pack_archives(dict(zip(files[::2], files[1::2], strict=True))))
    cases = {}
    for arguments, recorded in zip(commands[::2], commands[1::2], strict=True):
        three, differs, four = recorded.partition(HELM_4)
        cases[arguments] = {3: three, 4: four if differs else three}
    return head, cases


def output_of(done):
    return FAILS if done.returncode else done.stdout


def render(arguments, major, folder):
    flags = ["--release", "rel", "--helm-version", major]
    return output_of(run("render", *shlex.split(arguments), *flags, cwd=folder))
