"""Go's template language, against Helm's recorded answers."""

import pytest
from support import run
from template_language import CASES, chart, outputs, recorded

RECORDED = recorded()


def test_cases_that_render(tmp_path):
    cases = [case for case in CASES if RECORDED[case] is not None]
    done = run("render", chart(tmp_path, cases))
    assert done.returncode == 0, done.stderr
    assert outputs(cases, done.stdout) == {case: RECORDED[case] for case in cases}


@pytest.mark.parametrize("case", [case for case in CASES if RECORDED[case] is None])
def test_case_that_fails(tmp_path, case):
    done = run("render", chart(tmp_path, [case]))
    assert done.returncode != 0, outputs([case], done.stdout)
