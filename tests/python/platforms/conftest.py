from pathlib import Path

import pytest

from support import run_cli


@pytest.fixture(scope="session")
def varied(tmp_path_factory):
    """A folder with the runtime, and the C of machines that use most of the language."""
    folder = tmp_path_factory.mktemp("varied")
    result = run_cli("generate", Path(__file__).with_name("specs"), "-o", folder, "--runtime")
    assert result.status == 0, result.err
    return folder
