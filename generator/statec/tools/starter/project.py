"""Names a new project after its folder, and writes its files."""

from __future__ import annotations

import os
import re
from pathlib import Path

from statec.diagnostics import UsageError
from statec.output import write_files
from statec.plan.names import Names, snake
from statec.syntax.platform_names import SYSTEM_HEADERS
from statec.templating import render
from statec.tools.spelling import without_accents

_TEMPLATES = Path(__file__).parent / "templates"
_LONGEST_STEM = 48
# The stem names a C file, a header on the include path, a CMake target and a program.
_TAKEN_BY_THE_BUILD = "main all clean depend help install makefile package package_source test"
_TAKEN_IN_THE_BUILD_FOLDER = "edit_cache rebuild_cache preinstall testing venv aux con nul prn"
_TAKEN = {*f"{_TAKEN_BY_THE_BUILD} {_TAKEN_IN_THE_BUILD_FOLDER}".split(), *SYSTEM_HEADERS}


def create_project(folder: Path) -> str:
    """Returns the stem of the project's spec, which is also the name of its program."""
    folder = Path(os.path.realpath(folder))  # `gone/../door` must not pass for a new folder
    _refuse_used(folder)
    stem = stem_for(folder.name)
    write_files({folder / name: text for name, text in _files(stem).items()})
    return stem


def stem_for(name: str) -> str:
    """The name in snake case, after `my_` if C or CMake could not take it."""
    plain = without_accents(name)
    stem = snake(re.sub(r"[^A-Za-z0-9]", "_", plain))[:_LONGEST_STEM].rstrip("_") or "my_machine"
    is_unfit = stem[0].isdigit() or stem.startswith("statec") or stem in _TAKEN
    return f"my_{stem}" if is_unfit else stem


def _refuse_used(folder: Path) -> None:
    if not os.path.lexists(folder):
        return
    if not folder.is_dir():
        raise UsageError(f"{folder} exists and is not a folder; choose another name")
    try:
        is_used = any(path.name != ".git" for path in folder.iterdir())
    except OSError as error:
        raise UsageError(f"cannot read {folder}: {error.strerror}") from error
    if is_used:
        raise UsageError(f"{folder} exists and is not empty; choose another name")


def _files(stem: str) -> dict[str, str]:
    templates = {
        f"{stem}.yaml": "spec.yaml.j2",
        f"{stem}.test.yaml": "scenarios.yaml.j2",
        "main.c": "main.c.j2",
        "CMakeLists.txt": "CMakeLists.txt.j2",
        ".gitignore": "gitignore.j2",
        ".gitattributes": "gitattributes.j2",
    }
    names = Names(Names(stem).type)
    values = {"stem": stem, "type": names.type, "prefix": names.function()}
    return {name: render(_TEMPLATES / each, **values) for name, each in templates.items()}
