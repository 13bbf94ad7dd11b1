"""Reads the bytes of a save into a tree of records. docs/save-format.md describes them."""

from __future__ import annotations

import struct
import zlib
from dataclasses import dataclass, field

SIGNATURE = b"\x89SC"
VERSION = 1
END, STATE, GROUP, UNSIGNED, SIGNED, REAL, RAW = range(7)
MACHINE, ENTRY, HISTORY, EVENT = (GROUP | role << 3 for role in range(1, 5))
STEP = 0x10  # in the type of a state: it is an unnamed step of a sequence

_HEADER, _CHECKSUM, _RECORD_HEADER = 8, 4, 5
_MAX_DEPTH = 200


class CorruptError(Exception):
    """The text says what is wrong with the bytes."""


@dataclass
class Record:
    type: int
    key: int
    payload: bytes = b""
    inner: list[Record] = field(default_factory=list)

    @property
    def kind(self) -> int:
        return self.type & 7

    @property
    def plain_type(self) -> int:
        """The type without its marks."""
        return self.type & 0x3F

    @property
    def marks(self) -> int:
        """The top two bits of the type. For an event, they say why it waits."""
        return self.type >> 6

    @property
    def is_marked(self) -> bool:
        """Whether a timer has run out, or a stack entry is suspended."""
        return bool(self.marks & 1)

    @property
    def width(self) -> int:
        """The bytes in each number."""
        return (self.type >> 3 & 7) + 1

    @property
    def word(self) -> int:
        """A state's key without the shape of its sequence."""
        return self.inner[0].key if self.type & STEP and self.inner else self.key

    @property
    def numbers(self) -> list[int | float]:
        width, data = self.width, self.payload
        parts = [data[at : at + width] for at in range(0, len(data) - width + 1, width)]
        if self.kind == REAL and width in (4, 8):
            return [struct.unpack("<f" if width == 4 else "<d", part)[0] for part in parts]
        return [int.from_bytes(part, "little", signed=self.kind == SIGNED) for part in parts]

    def of_type(self, wanted: int) -> list[Record]:
        return [r for r in self.inner if (r.kind if wanted == STATE else r.plain_type) == wanted]


def save_length(data: bytes) -> int:
    return int.from_bytes(data[4:_HEADER], "little")


def read_save(data: bytes) -> Record:
    """The machine's record. Raises CorruptError."""
    if not data.strip(b"\xff") or not data.strip(b"\0"):
        raise CorruptError("it is blank" if data else "it is empty")
    if data[:3] != SIGNATURE[: len(data)]:
        raise CorruptError("it is not a save")
    if len(data) < max(save_length(data), _HEADER):
        raise CorruptError(f"it is cut short, after {len(data)} bytes")
    if data[3] != VERSION:
        raise CorruptError(
            f"it has version {data[3]} of the format, and this statec knows {VERSION}"
        )
    end = save_length(data) - _CHECKSUM
    if end < _HEADER or zlib.crc32(data[:end]) != int.from_bytes(data[end : end + 4], "little"):
        raise CorruptError("it is damaged: its checksum is wrong")
    try:
        (machine,) = _records(data[:end])
        if machine.type == MACHINE and stamp_of(machine):
            return machine
    except (IndexError, ValueError):
        pass
    raise CorruptError("its checksum is right, but its records are not well formed")


def stamp_of(machine: Record) -> Record | None:
    """The record with the fingerprint and the clock."""
    first = next(iter(machine.inner), None)
    return first if first and first.type == REAL | 7 << 3 and len(first.payload) == 8 else None


def read_size(data: bytes, at: int) -> tuple[int, int]:
    """A size, and the place after it. Raises IndexError."""
    size = data[at] & 0x7F
    while data[at] > 0x7F and size <= len(data):
        at += 1
        size = size << 7 | data[at] & 0x7F
    return size, at + 1


def _records(data: bytes) -> list[Record]:
    top, at = Record(GROUP, 0), _HEADER
    path = [top]
    while at < len(data) and len(path) < _MAX_DEPTH:
        record = Record(data[at], int.from_bytes(data[at + 1 : at + _RECORD_HEADER], "little"))
        if record.kind == END:
            path.pop()
            at += 1
            continue
        path[-1].inner.append(record)
        at += _RECORD_HEADER
        if record.kind <= GROUP:
            path.append(record)
        else:
            size, at = read_size(data, at)
            record.payload, at = data[at : at + size], at + size
    if at != len(data) or len(path) != 1:
        raise ValueError
    return top.inner
