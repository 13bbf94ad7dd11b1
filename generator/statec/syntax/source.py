"""A file's bytes to text."""

from __future__ import annotations

import codecs
import re
from pathlib import Path

from statec.diagnostics import Diagnostic, Source, Span, SpecError, UsageError, refuse

MAX_BYTES = 5_000_000

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)
_SAVE_AS_UTF8 = "save the file as UTF-8"


def read_source(path: str) -> Source:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    return decode_source(path, data)


def decode_source(path: str, data: bytes) -> Source:
    start = Span(Source(path, ""), 1, 1)
    if len(data) > MAX_BYTES:
        refuse(start, f"the file is larger than {MAX_BYTES // 10**6} MB")
    encoding = next((name for mark, name in _MARKED_ENCODINGS if data.startswith(mark)), "UTF-8")
    if encoding == "UTF-8" and re.match(rb"(?:[^\0]\0){2}|(?:\0[^\0]){2}", data):
        message = "the file's encoding looks like UTF-16 without a byte-order mark"
        refuse(start, message, _SAVE_AS_UTF8)
    try:
        return Source(path, _normalised(data.decode(encoding)))
    except UnicodeDecodeError as error:
        raise SpecError([_encoding_error(path, data, encoding, error.start)]) from error


def _normalised(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding_error(path: str, data: bytes, encoding: str, offset: int) -> Diagnostic:
    source = Source(path, _normalised(data.decode(encoding, "replace")))
    before = _normalised(data[:offset].decode(encoding, "replace"))
    span = Span(source, before.count("\n") + 1, len(before) - before.rfind("\n"))
    message = f"the file's encoding is not {encoding}: byte 0x{data[offset]:02X} is not valid here"
    return Diagnostic(span, message, _SAVE_AS_UTF8)
