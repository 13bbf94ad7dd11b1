"""The values that pass between a tool and a compiled machine."""

from __future__ import annotations

import math
import struct
from dataclasses import dataclass, field

from statec.cgen.text import c_string
from statec.diagnostics import Span
from statec.tools.harness.value_types import Kind, ValueType, exact_range

_SIGNED_LIMIT = 2**63


class Float32(float):
    """A C `float`. It prints with the fewest digits that give the same one back."""

    def __new__(cls, number: float) -> Float32:
        try:
            rounded = struct.unpack("f", struct.pack("f", number))[0]
        except OverflowError:
            rounded = math.inf if number > 0 else -math.inf
        return super().__new__(cls, rounded)

    def __repr__(self) -> str:
        candidates = (float(f"{float(self):.{digits}g}") for digits in range(1, 10))
        return repr(next((n for n in candidates if Float32(n) == self), float(self)))


@dataclass(frozen=True)
class Expression:
    """C that gives a value of a type, such as `MAX_HP` or `&world`. It must be compiled in."""

    text: str
    vtype: ValueType
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Address:
    """A pointer that was read. It means nothing outside its process."""

    number: int


class EventType(int):
    """A value of the machine's own enum of events. It prints as the event's name."""

    name: str

    def __new__(cls, number: int, name: str) -> EventType:
        self = super().__new__(cls, number)
        self.name = name
        return self

    def __repr__(self) -> str:
        return self.name


# None is a null pointer, and bytes are a struct or an array that was read.
Value = bool | int | float | str | bytes | Address | Expression | None


def fits(value: Value, vtype: ValueType) -> bool:
    """False for a number that the integer type would change."""
    ends = vtype.kind is not Kind.REAL and exact_range(vtype)
    if not ends or not isinstance(value, int | float):
        return True
    return ends[0] <= value <= ends[1] and value == int(value)


def value_text(value: Value) -> str:
    """The value as C spells it."""
    match value:
        case None:
            return "NULL"
        case bool():
            return str(value).lower()
        case str():
            return c_string(value)
        case Expression():
            return value.text
        case Address():
            return "<pointer>"
        case bytes():
            return "{...}"
        case float() if not math.isfinite(value):
            return "NAN" if math.isnan(value) else "INFINITY" if value > 0 else "-INFINITY"
    return repr(value)


def real_word(number: float) -> str:
    return struct.pack(">d", number).hex()


def encode(value: int | float | str | None) -> str:
    """The value as words in a request to the driver."""
    if isinstance(value, int):
        return f"{'i' if value < _SIGNED_LIMIT else 'u'} {value % 2**64:x}"
    if isinstance(value, float):
        return f"d {real_word(value)}"
    if isinstance(value, str):
        data = value.encode("utf-8", "replace")
        return f"s {len(data):x} {data.hex(' ')}"
    return "n"


def decode(word: str) -> Value:
    """The value of a word in the driver's reply."""
    tag, rest = word[0], word[1:]
    if tag in "ip":
        return int(rest) if tag == "i" else Address(int(rest))
    data = bytes.fromhex(rest)
    if tag in "fd":
        number: float = struct.unpack(">d", data)[0]
        return Float32(number) if tag == "f" else number
    return data.decode("utf-8", "replace") if tag == "s" else data if tag == "b" else None
