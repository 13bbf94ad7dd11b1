"""Turns landmarks and declared ranges into the values that are tried."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction

from statec.model.c_types import core_words
from statec.model.machine import ValueRange
from statec.tools.harness.slots import Kind, Slot, integer_range
from statec.tools.harness.values import Float32
from statec.tools.search.arithmetic import Number
from statec.tools.search.landmarks import Marks

Domain = tuple[bool | int | float | str | None, ...]

WHOLE_RANGE = 256  # a range of at most this many whole numbers is tried in full
SHORT_RANGE = 32  # the same, where that would make too many combinations

_FLOAT_MAX = 3.4e38
_LARGE = 10_000_019  # a prime whose square, or thousandfold, overflows an int
_NARROW = 2**16


def are_numbers(slots: Iterable[Slot]) -> bool:
    return all(slot.kind.is_number for slot in slots)


def domain_for(
    slots: Sequence[Slot],
    marks: Marks,
    ranges: Sequence[ValueRange] = (),
    default: Number = 0,
    members: Collection[Number] = (),
    whole: int = WHOLE_RANGE,
) -> Domain:
    """Values that every slot can hold, nearest to the default first.

    `members` are those of its enum, next to which there may be no valid value.
    """
    kinds = {slot.kind for slot in slots}
    if not are_numbers(slots):
        return ("", *sorted(marks.texts - {""})) if kinds == {Kind.TEXT} else (None,)
    limits = [_limits(slot) for slot in slots]
    low, high = max(low for low, _ in limits), min(high for _, high in limits)
    values = {default, *(members or (0, 1, *_awkward(marks, low, high)))}
    landmarks = marks.numbers
    if members:
        values |= {n for n in landmarks if min(members) <= n <= max(members)}
        landmarks = set()
    if ranges:
        first, last = _plain(min(r.low for r in ranges)), _plain(max(r.high for r in ranges))
        low, high = min(max(first, low), high), max(min(last, high), low)
        if all(r.values for r in ranges):
            values, landmarks, whole = set(), set(), 0
        values |= {low, high, *(_plain(value) for r in ranges for value in r.values)}

    has_fractions = any(number != int(number) for number in (*landmarks, *values))
    if kinds <= {Kind.REAL, Kind.NUMBER} and (Kind.REAL in kinds or has_fractions):
        reals = {n for n in values | around_reals(landmarks) if low <= n <= high}
        is_float = any(slot.type and "float" in core_words(slot.type) for slot in slots)
        values = {Float32(n) if is_float else float(n) for n in reals}
    else:
        low = math.ceil(low)
        high = max(math.floor(high), low)
        values |= around_integers(landmarks)
        if ranges:
            values |= {low, high, *(range(low, high + 1) if high - low < whole else ())}
        values = {int(n) for n in values if low <= n <= high}
    ordered = sorted(values, key=lambda n: (abs(n - default), -n))
    return tuple(map(bool, ordered) if Kind.BOOL in kinds else ordered)


def _awkward(marks: Marks, low: Number, high: Number) -> Iterator[Number]:
    """Most arithmetic leaves 0 and 1 as they are, and so does a narrower type."""
    if marks.is_computed:
        yield from (-1, 2, min(_LARGE, high))
    for first, last in marks.ends:
        yield from (last, last + 1) if last < min(high, _NARROW) else ()
        yield from (first, first - 1) if first > max(low, -_NARROW) else ()


def _plain(number: Fraction) -> Number:
    return int(number) if number.denominator == 1 else float(number)


def around_integers(landmarks: Iterable[Number]) -> set[int]:
    return {whole for n in landmarks for whole in range(math.ceil(n) - 1, math.floor(n) + 2)}


def around_reals(landmarks: Collection[Number]) -> set[float]:
    """The neighbours are round numbers, and close enough to fall between any two landmarks."""
    gap = min((b - a for a, b in itertools.pairwise(sorted(set(landmarks)))), default=1)
    values = set()
    for n in landmarks:
        step = 10.0 ** math.floor(math.log10(max(min(gap / 2, 0.5), abs(n) * 1e-5, 1e-30)))
        values |= {float(n), float(f"{n - step:.12g}"), float(f"{n + step:.12g}")}
    return values


def _limits(slot: Slot) -> tuple[Number, Number]:
    if slot.kind is Kind.BOOL:
        return 0, 1
    if slot.kind is Kind.REAL:
        return -_FLOAT_MAX, _FLOAT_MAX
    if slot.type and slot.kind is Kind.INTEGER:
        return integer_range(slot.type, everywhere=True)
    return -(2**31), 2**31 - 1  # as an enum
