"""Finds the files that ship with the generator."""

from __future__ import annotations

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_RUNTIME_FILES = ("statec.h", "statec.c")


def runtime_folder() -> Path:
    """An installed package carries the runtime. A checkout has it at the top."""
    carried = _PACKAGE / "runtime"
    return carried if carried.is_dir() else _PACKAGE.parent.parent / "runtime"


def runtime_files() -> dict[str, str]:
    return {name: (runtime_folder() / name).read_text("utf-8") for name in _RUNTIME_FILES}


def cmake_folder() -> Path:
    return _PACKAGE / "cmake"
