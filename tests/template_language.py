"""The cases of testdata/templates/language.txt, as charts."""

import base64
import json
import re

from support import TESTDATA, write

FOLDER = TESTDATA / "templates"
RECORD = FOLDER / "language.json"
LINES = (FOLDER / "language.txt").read_text().splitlines()
CASES = [line for line in LINES if not line.startswith("#")]


def recorded():
    """{case: its output, or None if Helm fails}."""
    return json.loads(RECORD.read_text())


def chart(folder, cases):
    files = {
        "Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n",
        "values.yaml": (FOLDER / "values.yaml").read_text(),
        "templates/all.yaml": "".join(
            f'case{n}: "{{{{ include "c/templates/_{n}" . | b64enc }}}}"\n' for n in range(len(cases))
        ),
    }
    for n, case in enumerate(cases):
        files[f"templates/_{n}"] = case.replace("⏎", "\n")
    return write(folder, files)


def outputs(cases, rendered):
    encoded = re.findall(r'^case\d+: "(.*)"$', rendered, re.MULTILINE)
    texts = [base64.b64decode(text).decode(errors="backslashreplace") for text in encoded]
    return dict(zip(cases, texts, strict=True))
