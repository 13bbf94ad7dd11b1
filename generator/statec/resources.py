"""Finds the files that ship with the generator."""

from __future__ import annotations

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def runtime_folder() -> Path:
    """An installed package carries the runtime. A checkout has it at the top."""
    carried = _PACKAGE / "runtime"
    return carried if carried.is_dir() else _PACKAGE.parent.parent / "runtime"


def runtime_paths(*, with_saves: bool) -> list[Path]:
    """All but statec.h and statec.c are for saves."""
    return sorted(runtime_folder().glob("statec*.[ch]" if with_saves else "statec.[ch]"))


def runtime_files(*, with_saves: bool) -> dict[str, str]:
    return {path.name: path.read_text("utf-8") for path in runtime_paths(with_saves=with_saves)}


def cmake_folder() -> Path:
    return _PACKAGE / "cmake"
