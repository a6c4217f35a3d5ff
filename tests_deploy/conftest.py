"""These tests need the other runtimes, Node and Chromium. `.ci/deploy` installs them and runs the tests."""

import pytest

import konsilium
from support import trained


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """A simulated solver with every type of question and outcome, exported with its vectors."""
    folder = tmp_path_factory.mktemp("exported")
    return konsilium.export(trained(folder / "clinic"), folder / "clinic.onnx", vectors=True)[0]
