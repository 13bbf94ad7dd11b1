"""A file's bytes to text."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from pathlib import Path

from statec.diagnostics import Source, Span, UsageError, refuse

MAX_BYTES = 5_000_000

# Gives the file at a path, or raises UsageError. A tool can read from elsewhere than the disk.
Reader = Callable[[str], Source]


def read_source(path: str) -> Source:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    return decode_source(path, data)


def path_beside(source: Source, written: str) -> str:
    """The path of a file that `source` names, relative to itself."""
    joined = str(Path(source.path).parent / written.replace("\\", "/"))
    tidy = os.path.normpath(joined)  # which is another file if a `..` follows a link
    return tidy if os.path.realpath(tidy) == os.path.realpath(joined) else joined


def decode_source(path: str, data: bytes) -> Source:
    if len(data) > MAX_BYTES:
        refuse(Span(Source(path, ""), 1, 1), f"the file is larger than {MAX_BYTES // 10**6} MB")
    try:
        return Source(path, _text(data, json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        data, encoding, at = error.object, error.encoding.upper(), error.start
        source = Source(path, _text(data, encoding, "replace"))
        lines = _text(data[:at], encoding).split("\n")
        message = f"the file's encoding is not {encoding}: byte 0x{data[at]:02X} is not valid here"
        refuse(Span(source, len(lines), len(lines[-1]) + 1), message, "save the file as UTF-8")


def _text(data: bytes, encoding: str, errors: str = "strict") -> str:
    return data.decode(encoding, errors).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
