"""Makes gdb print a machine's states by name. Load it with `source statec_gdb.py`.

A machine keeps each state in one or two bytes, as a `DoorStoredState`. This shows such a value as
the `DoorState` that it stands for, so it needs no spec and no running process.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

import gdb

_STORED = re.compile(r"(\w+)StoredState_*")


class _State:
    def __init__(self, value: gdb.Value, enum: gdb.Type) -> None:
        self._value, self._enum = value, enum

    def to_string(self) -> gdb.Value:
        return self._value.cast(self._enum)


class _States:
    """gdb would show an array of bytes as a string."""

    def __init__(self, array: gdb.Value) -> None:
        self._array = array

    def display_hint(self) -> str:
        return "array"

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        first, last = self._array.type.range()
        return ((f"[{i}]", self._array[i]) for i in range(first, last + 1))


def _printer(value: gdb.Value) -> _State | _States | None:
    is_array = value.type.code == gdb.TYPE_CODE_ARRAY
    match = _STORED.fullmatch((value.type.target() if is_array else value.type).name or "")
    if not match or value.is_optimized_out:
        return None
    try:
        enum = gdb.lookup_type(f"{match[1]}State")
    except gdb.error:  # the machine's own source was compiled without -g
        return None
    return _States(value) if is_array else _State(value, enum)


gdb.pretty_printers.append(_printer)
