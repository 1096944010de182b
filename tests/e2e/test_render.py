"""`preflight render` against Helm's recorded output."""

import pytest
from chart_cases import FIXTURES, render, unpack


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_prints_what_helm_printed(fixture, tmp_path):
    _, cases = unpack(fixture, tmp_path)
    for arguments, outputs in cases.items():
        for major, expected in outputs.items():
            assert render(arguments, major, tmp_path) == expected, f"Helm {major}: {arguments}"
