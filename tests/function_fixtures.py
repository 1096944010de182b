"""The files of testdata/functions: cases, each followed by what Helm gave for it.

    trunc 3 "hello"
      = string hel
    mustToYaml 1
      3 fails
      4 string 1

A case is a pipeline, whose result is shown with its Go type, or a whole template. `=` stands for
both versions of Helm. Results are written with backslash escapes.
"""

from dataclasses import dataclass, field

import support
from snippets import Snippet

FILES = sorted((support.TESTDATA / "functions").glob("*.txt"))
FAILS = "fails"
# Every case's dot. As in any values file, the numbers become floats.
VALUES = {"count": 3, "big": 12345678, "ratio": 1.5, "items": [1, "a"], "map": {"a": 1}}


def spell(outcome):
    if outcome is None:
        return FAILS
    text = outcome.decode("latin-1").encode("unicode_escape").decode()
    return text[:-1] + "\\x20" if text.endswith(" ") else text


def read_outcome(text):
    return None if text == FAILS else text.encode().decode("unicode_escape").encode("latin-1")


@dataclass
class Case:
    text: str
    above: list  # comments and blank lines
    outcomes: dict = field(default_factory=dict)  # by Helm's major version

    def snippet(self):
        shown = f'{{{{ $r := {self.text} }}}}{{{{ printf "%T %v" $r $r }}}}'
        return Snippet(self.text if self.text.startswith("{{") else shown, VALUES)

    def lines(self):
        same = self.outcomes[3] == self.outcomes[4]
        labelled = {"=": self.outcomes[3]} if same else self.outcomes
        results = [f"  {label} {spell(outcome)}".rstrip() for label, outcome in labelled.items()]
        return [*self.above, self.text, *results]


def load(path):
    cases, above = [], []
    for line in path.read_text().splitlines():
        if not line or line.startswith("#"):
            above.append(line)
        elif line.startswith("  "):
            for version in (3, 4) if line[2] == "=" else (int(line[2]),):
                cases[-1].outcomes[version] = read_outcome(line[4:])
        else:
            cases.append(Case(line, above))
            above = []
    return cases


def save(path, cases):
    path.write_text("".join(f"{line}\n" for case in cases for line in case.lines()))
