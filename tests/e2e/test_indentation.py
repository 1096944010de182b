"""Whichever line of a sound manifest is moved, a syntax error is reported at that line."""

import pytest
from support import TESTDATA, findings, write

LINES = (TESTDATA / "rules/yaml-syntax/sound.yaml").read_text().splitlines(keepends=True)


# Text in a block scalar may sit at any depth, so either of two lines could be the wrong one.
BLOCK_SCALAR = (13, 14, 15)


def moved(number, columns, lines=LINES):
    line = lines[number - 1]
    text = line.lstrip(" ")
    indent = len(line) - len(text) + columns
    return "".join([*lines[: number - 1], " " * indent + text, *lines[number:]]) if indent >= 0 else None


def test_the_moved_line_is_the_one_reported(tmp_path):
    shifts = [(number, columns) for number in range(1, len(LINES) + 1) for columns in (-4, -2, -1, 1, 2, 4)]
    write(
        tmp_path,
        {f"{n}_{c}.yaml": text for n, c in shifts if n not in BLOCK_SCALAR and (text := moved(n, c))},
    )
    found = findings("lint", cwd=tmp_path, rule="yaml-syntax")
    assert len(found) > 80
    wrong = [
        f"{f['file']}:{f['line']}: {f['message']}" for f in found if f["line"] != int(f["file"].split("_")[0])
    ]
    assert "\n".join(wrong) == ""


PLUGIN = """\
apiVersion: v1
kind: Pod
metadata:
  name: plugin
spec:
  tolerations:
  - operator: Exists
  containers:
  - name: plugin
    image: registry.example/device-plugin:1
    command: [nvidia-device-plugin]
    volumeMounts:
    - name: sockets
      mountPath: /var/lib/kubelet/device-plugins
  volumes:
  - name: sockets
    hostPath:
      path: /var/lib/kubelet/device-plugins
"""


@pytest.mark.parametrize(("number", "columns"), [(5, 2), (8, 2), (12, -2), (15, 2), (18, -2)])
def test_a_slip_that_parses_is_one_finding(number, columns):
    found = findings("lint", "-", stdin=moved(number, columns, PLUGIN.splitlines(keepends=True)))
    assert [(f["rule"], f["line"]) for f in found] == [("misplaced-key", number)]


def test_a_wrapped_value_is_not_blamed_for_the_line_below_it():
    text = PLUGIN.replace(" [nvidia-device-plugin]", "\n    - plugin -a\n      -b\n      tty: true")
    [found] = findings("lint", "-", stdin=text)
    assert (found["line"], found["message"].split()[0]) == (14, "`tty`")
