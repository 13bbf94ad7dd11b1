"""Runs the examples on the pages about building and hosting a machine.

A page's specs, scenarios and programs are saved in one folder, in the page's order. The commands
of each `console` block then run there, and must print what it shows.
"""

import re
import shlex
import sys
from textwrap import indent

import pytest

from docs.pages import blocks_of
from statec.plan.names import snake
from support import GENERATOR, ROOT, require_tool, run, write_files

DOCS = ROOT / "docs"
STATEC = (
    f"statec() {{ PYTHONPATH={shlex.quote(str(GENERATOR))} "
    f'{shlex.quote(sys.executable)} -m statec "$@"; }}'
)


def follow(page, folder):
    """Returns the commands that it ran."""
    shell, stem, commands = require_tool("sh"), None, []
    require_tool("cc")
    for block in blocks_of(DOCS / page):
        if match := re.match(r"machine: (\w+)", block.text):
            stem = snake(match[1])
            write_files(folder, {f"{stem}.yaml": block.text})
        elif block.text.startswith("scenarios:"):
            write_files(folder, {f"{stem}.test.yaml": block.text})
        elif "int main(" in block.text:
            write_files(folder, {f"main.{block.language}": block.text})
        elif block.language == "console":
            for step in re.split(r"(?m)^\$ ", block.text)[1:]:
                command, shown = step.split("\n", 1)
                script = f"{STATEC}; exec 2>&1; {command}"
                assert run(shell, "-c", script, cwd=folder, check=False).stdout == shown, command
                commands.append(command)
    return commands


def blocks(page, language):
    return [block.text for block in blocks_of(DOCS / page) if block.language == language]


@pytest.mark.parametrize("page", ["building.md", "c-interface.md", "cpp.md", "runtime.md"])
def test_the_commands_print_what_the_page_shows(page, tmp_path):
    if page == "cpp.md":
        require_tool("c++")
    assert follow(page, tmp_path)


def test_the_pump_is_saved_as_both_pages_show(tmp_path):
    follow("saves.md", tmp_path)
    [dump] = blocks("save-format.md", "text")
    shown = "".join(re.findall(r"(?m)^ *((?:[0-9a-f]{2} )+)", dump))
    assert (tmp_path / "saves/v1_pumping.sav").read_bytes() == bytes.fromhex(shown)


def test_the_firmware_loop_is_the_samples():
    loop = blocks("firmware.md", "c")[0]
    assert indent(loop, "    ") in (ROOT / "samples/firmware/main.c").read_text()
