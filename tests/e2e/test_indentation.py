"""Whichever line of a sound manifest is moved, a syntax error is reported at that line."""

from support import TESTDATA, findings, write

LINES = (TESTDATA / "rules/yaml-syntax/sound.yaml").read_text().splitlines(keepends=True)


# Text in a block scalar may sit at any depth, so either of two lines could be the wrong one.
BLOCK_SCALAR = (13, 14, 15)


def moved(number, columns):
    line = LINES[number - 1]
    text = line.lstrip(" ")
    indent = len(line) - len(text) + columns
    return "".join([*LINES[: number - 1], " " * indent + text, *LINES[number:]]) if indent >= 0 else None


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
