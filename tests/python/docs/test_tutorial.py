"""Follows the tutorial with an installed statec.

The commands of each `console` block must print what it shows, where `...` stands for any lines.
Each `diff` block is an edit to the file that its first line names. A `c` block is part of `main.c`.
"""

import re
from textwrap import indent

import pytest

from build_system.project import edit
from consuming.installing import installed_wheel, needs_posix
from docs.pages import blocks_of
from support import ROOT, require_tool

pytestmark = pytest.mark.slow
GIT_SETTINGS = {
    "GIT_CONFIG_GLOBAL": "/dev/null",
    **{f"GIT_{role}_NAME": "Reader" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "reader@example.com" for role in ("AUTHOR", "COMMITTER")},
}


class Reader:
    def __init__(self, folder):
        self.folder = folder
        self.commands = []

    def follow(self, block):
        if block.language == "console":
            for step in re.split(r"(?m)^\$ ", block.text)[1:]:
                self.type(*step.split("\n", 1))
        elif block.language == "diff":
            heading, *lines = block.text.splitlines(keepends=True)
            old, new = ("".join(s[1:] for s in lines if s[0] != sign) for sign in "+-")
            edit(self.folder / heading.split()[-1], old, new)
        elif block.language == "yaml":
            spec = (self.folder / "door.yaml").read_text()
            assert block.text == re.sub(r"(?m)^ *(#.*)?\n", "", spec)
        elif block.language == "c":
            assert indent(block.text, "    ") in (self.folder / "main.c").read_text()

    def type(self, command, shown):
        self.commands.append(command)
        if command.startswith("cd "):
            self.folder /= command.removeprefix("cd ")
            return
        settings = [f"{name}={value}" for name, value in GIT_SETTINGS.items()]
        words = ("env", *settings, "sh", "-c", f"exec 2>&1; {command}")
        result = installed_wheel().run(*words, cwd=self.folder, check=False)
        parts = re.split(r"(?m)^\.\.\.\n", shown)
        pattern = r"(?:.*\n)*".join(map(re.escape, parts))
        assert re.fullmatch(pattern + r"\n?", result.stdout), f"$ {command}\n{result.stdout}"
        is_finding = "error:" in shown or command.startswith("statec diff")
        assert result.returncode == int(is_finding), f"$ {command}\n{result.stdout}"


@needs_posix
def test_the_tutorial_does_what_it_says(tmp_path):
    for tool in ("cmake", "make", "git"):
        require_tool(tool)
    reader = Reader(tmp_path / "my projects")
    reader.folder.mkdir()
    for block in blocks_of(ROOT / "docs/tutorial.md"):
        reader.follow(block)
    assert "statec diff HEAD:door.yaml door.yaml" in reader.commands
    assert reader.commands.count("statec verify door.yaml") == 2
