"""Fixtures shared by the tests that ask real programs."""

import pytest
from control_plane import ControlPlane


@pytest.fixture(scope="module")
def control_plane(tmp_path_factory):
    """One for each file of tests: policies, CRDs and running controllers change what a test sees."""
    with ControlPlane(tmp_path_factory.mktemp("control-plane")) as cluster:
        yield cluster
