"""The recorded results are what Helm gives. With UPDATE=1 this is the recorder."""

import function_fixtures as fixtures
import pytest
import snippets
import support


@pytest.mark.parametrize("path", fixtures.FILES, ids=lambda path: path.stem)
def test_recording_is_helms(path):
    cases = fixtures.load(path)
    batch = [case.snippet() for case in cases]
    three = snippets.helm_outcomes(support.HELM3, batch)
    four = snippets.helm_outcomes(support.HELM4, batch)
    for case, *outcomes in zip(cases, three, four, strict=True):
        observed = dict(zip((3, 4), outcomes, strict=True))
        assert support.UPDATE or case.outcomes == observed, case.text
        case.outcomes = observed
    if support.UPDATE:
        fixtures.save(path, cases)
