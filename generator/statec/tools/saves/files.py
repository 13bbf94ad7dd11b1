"""Saves as files, for `inspect` and for scenarios."""

from __future__ import annotations

from pathlib import Path

from statec.diagnostics import UsageError
from statec.output import current_bytes, write_files
from statec.tools.saves.records import SIGNATURE

MAX_BYTES = 16 * 2**20


def read_save_file(path: Path) -> bytes:
    """The file's first MAX_BYTES, since a dump of a whole memory may be longer than any save."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error


def write_save_file(path: Path, data: bytes) -> None:
    if (old := current_bytes(path)) and not old.startswith(SIGNATURE):
        raise UsageError(f"{path} exists and is not a save, so it is not replaced")
    write_files({path: data})
