"""Fixtures shared by the tests that ask real programs."""

import pytest
from control_plane import ControlPlane


@pytest.fixture(scope="session")
def control_plane(tmp_path_factory):
    """One control plane for the whole run: keep to your own namespace, and delete your nodes."""
    with ControlPlane(tmp_path_factory.mktemp("control-plane")) as cluster:
        yield cluster
