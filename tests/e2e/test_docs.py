"""The README and the manual stay true.

A ```console block holds `$ command` lines, each followed by its output, in which a line `...`
stands for any lines. A block that follows `<!-- file: NAME -->` is saved as NAME first. Each page
runs in a folder of its own with a copy of examples/. UPDATE=1 rewrites the outputs that differ.
"""

import re
import shutil
import subprocess

import pytest
from support import PREFLIGHT, ROOT, UPDATE, environment, run, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\n+)?```(\w*)\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)


def shell(command, folder):
    return subprocess.run(
        ["sh", "-c", f'preflight() {{ "$PREFLIGHT" "$@"; }}\n{command}'],
        cwd=folder,
        env=environment({"PREFLIGHT": PREFLIGHT, "HOME": str(folder)}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def matches(shown, output):
    lines = shown.rstrip("\n").splitlines()
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)
    output = output.rstrip("\n")
    return re.fullmatch(pattern, output and output + "\n")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_examples(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")

    def run_command(match):
        output = shell(match[1], tmp_path).stdout
        return match[0] if matches(match[2], output) else f"$ {match[1]}\n{output}"

    def run_block(match):
        name, language, body = match.groups()
        if name:
            write(tmp_path, {name: body})
        if language != "console":
            return match[0]
        return match[0].replace(body, COMMAND.sub(run_command, body))

    text = page.read_text()
    true_text = BLOCK.sub(run_block, text)
    if UPDATE:
        page.write_text(true_text)
    else:
        assert text == true_text, "UPDATE=1 records the present output"


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text()))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_index_names_every_page():
    index = (ROOT / "docs/README.md").read_text()
    assert [page.name for page in PAGES if page.name != "README.md" and f"({page.name})" not in index] == []


@pytest.mark.parametrize(("page", "command"), [("rules.md", "rules"), ("commands.md", "man")])
def test_generated_pages_are_current(page, command):
    assert (ROOT / "docs" / page).read_text() == run(command, "--format", "markdown").stdout, (
        "run `make docs`"
    )


def test_the_demo_shows_the_founding_checks():
    done = shell("sh examples/demo.sh", ROOT)
    assert done.returncode == 0, done.stdout
    assert set(re.findall(r"^error\[(.*?)]", done.stdout, re.M)) == {
        "yaml-syntax",
        "misplaced-key",
        "missing-host-mount",
        "daemonset-zero-pods",
        "missing-crd",
        "vm-image-lacks-systemd",
    }
