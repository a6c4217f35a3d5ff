import os
from pathlib import Path

import pytest

import konsilium
from support import trained


@pytest.fixture(scope="session")
def cohorts():
    """The folder of published cohort files."""
    folder = Path(os.environ.get("KONSILIUM_DATA") or Path(__file__).parents[2] / "shared" / "cohorts")
    if not folder.is_dir():
        pytest.skip("the published cohort files are absent; set KONSILIUM_DATA to their folder")
    return folder


def pytest_sessionfinish(session):
    # On CI a skipped test would hide a missing cohort or runtime.
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("KONSILIUM_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def clinic_folder(tmp_path_factory):
    """A trained simulated knowledge base, shared by all tests: copy it before changing it."""
    folder = tmp_path_factory.mktemp("shared") / "clinic"
    trained(folder)
    return folder


@pytest.fixture(scope="session")
def clinic(clinic_folder):
    return konsilium.load(clinic_folder)
