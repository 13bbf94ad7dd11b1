"""Writes a command's files: all of them or none, and only those that change."""

from __future__ import annotations

import contextlib
import os
import stat
from collections.abc import Mapping
from pathlib import Path

from statec.diagnostics import UsageError


def current_bytes(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error


def bytes_for(path: Path, text: str) -> bytes:
    """A file keeps its CRLF line ends, which a checkout on Windows may have given it."""
    old = current_bytes(path) if os.path.isfile(path) else None  # noqa: PTH113 - Path may raise
    is_crlf = old and old.count(b"\r\n") == old.count(b"\n") > 0 and "\r\n" not in text
    return (text.replace("\n", "\r\n") if is_crlf else text).encode()


def write_files(files: Mapping[Path, str | bytes]) -> None:
    """Each file is written beside its place first, so that a full disk changes nothing.

    It replaces whatever is there: a path that a user chose goes through `commands/_replacing.py`.
    """
    wanted = {
        path: bytes_for(path, text) if isinstance(text, str) else text
        for path, text in files.items()
    }
    drafts: dict[Path, Path] = {}
    try:
        for path, content in wanted.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # a device or a pipe must not be replaced; a folder fails
            elif content != current_bytes(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                real = path.resolve()  # a link stays a link
                drafts[real] = real.with_name(f".{real.name}.{os.getpid()}.tmp")
                drafts[real].write_bytes(content)
                if real.exists() and os.name != "nt":
                    drafts[real].chmod(real.stat().st_mode)
        for path, draft in drafts.items():
            _replace(path, draft)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()


def _replace(path: Path, draft: Path) -> None:
    """Windows neither replaces nor deletes a read-only file, and Perforce makes files so."""
    if os.name != "nt" or not path.exists():
        draft.replace(path)
        return
    mode = path.stat().st_mode
    path.chmod(mode | stat.S_IWRITE)
    try:
        draft.replace(path)
    finally:
        path.chmod(mode)
