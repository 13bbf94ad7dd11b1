import shutil
from pathlib import Path

import pytest

from lsp.editor import Editor


@pytest.fixture(scope="session")
def running_editor():
    editor = Editor()
    yield editor
    editor.quit()


@pytest.fixture
def editor(running_editor, tmp_path):
    """In a folder of its own."""
    running_editor.client.messages.clear()
    running_editor.enter(tmp_path)
    yield running_editor
    assert running_editor.client.messages == []  # pygls shows one for a handler that fails


@pytest.fixture
def game(editor):
    """The editor, with the files of game/ on disk and none of them open."""
    shutil.copytree(Path(__file__).with_name("game"), editor.folder, dirs_exist_ok=True)
    return editor
