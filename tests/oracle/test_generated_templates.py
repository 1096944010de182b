"""Random templates print the same bytes, or fail alike, in preflight and in Helm 3 and 4.

SEEDS=100-200 runs other seeds.
"""

import os

import generator
import pytest
import snippets
import support

FIRST, LAST = map(int, os.environ.get("SEEDS", "1-3").split("-"))
SNIPPETS_PER_SEED = 400


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
@pytest.mark.parametrize("version", [3, 4])
def test_same_outcomes_as_helm(seed, version):
    batch = generator.generate(f"{version}/{seed}", SNIPPETS_PER_SEED)
    expected = snippets.helm_outcomes(support.HELM3 if version == 3 else support.HELM4, batch)
    assert expected.count(None) < len(batch) / 2, "too few templates run to compare much"
    found = snippets.differences(version, batch, expected)
    assert not found, "\n".join(sorted(found, key=len))
