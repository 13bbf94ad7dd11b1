import pytest

from saves.programs import STORED, Programs
from support import run_cli


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    return Programs(tmp_path_factory)


@pytest.fixture(scope="session")
def stored_c(tmp_path_factory):
    """A folder with the C of the stored specs, and the runtime."""
    folder = tmp_path_factory.mktemp("stored")
    specs = (STORED / "quest.yaml", STORED / "plant.yaml")
    result = run_cli("generate", *specs, "--runtime", "-o", folder)
    assert result.status == 0, result.err
    return folder
