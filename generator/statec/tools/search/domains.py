"""Turns landmarks and declared ranges into the values that are tried."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from statec.model.c_types import core_words
from statec.model.machine import ValueRange
from statec.tools.harness.slots import Kind, Slot, exact_range, integer_range
from statec.tools.harness.values import Float32
from statec.tools.search.arithmetic import Number
from statec.tools.search.landmarks import Marks

Domain = tuple[bool | int | float | str | None, ...]

WHOLE_RANGE = 256  # a range of at most this many whole numbers is tried in full
SHORT_RANGE = 32  # the same, where that would make too many combinations

_FLOAT_MAX = 3.4e38
_LARGE = 10_000_019  # a prime whose square, or thousandfold, overflows an int
_NARROW = 2**16
_INEXACT = 0.1  # no whole type holds it, and float and double round it differently
_USUAL_ENDS = {(0, 2**bits - 1) for bits in (7, 8, 15, 16, 31)}  # for a type from a header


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
    """Values that some version's slot can hold, nearest to the default first.

    `members` are those of its enum, next to which there may be no valid value.
    """
    if not are_numbers(slots):
        is_text = all(slot.kind is Kind.TEXT for slot in slots)
        return ("", *sorted(marks.texts - {""})) if is_text else (None,)
    if len({_type_of(slot) for slot in slots}) == 1:
        values = _values(slots[0], _limits(slots[0]), marks, ranges, default, members, whole)
    else:
        ends = [{each} if (each := exact_range(slot)) else _USUAL_ENDS for slot in slots]
        marks = replace(marks, retyped=marks.retyped.union(*ends))
        values = set()
        for slot in slots:
            limits = (slot.kind is Kind.INTEGER and exact_range(slot)) or _limits(slot)
            own = _values(slot, limits, marks, ranges, default, members, whole)
            values.update(_convertible(own, slots))
    ordered = sorted(values, key=lambda n: (abs(n - default), -n))
    return tuple(map(bool, ordered) if all(s.kind is Kind.BOOL for s in slots) else ordered)


def _type_of(slot: Slot) -> Hashable:
    """Equal for two spellings of one type."""
    return slot.kind, exact_range(slot) or (slot.type and tuple(core_words(slot.type)))


def _convertible(values: Iterable[Number], slots: Sequence[Slot]) -> Iterator[Number]:
    """C converts any whole number to any type, but a fraction only to a type with room for it."""
    limits = [_limits(slot) for slot in slots if slot.kind in (Kind.INTEGER, Kind.NUMBER)]
    for value in values:
        if value == int(value) and abs(value) < 2**63:
            yield int(value)
        elif isinstance(value, int) or all(low - 1 < value < high + 1 for low, high in limits):
            yield value


def _values(
    slot: Slot,
    limits: tuple[Number, Number],
    marks: Marks,
    ranges: Sequence[ValueRange],
    default: Number,
    members: Collection[Number],
    whole: int,
) -> set[Number]:
    low, high = limits
    values = {default, *(members or (0, 1, *_awkward(marks, low, high)))}
    if marks.retyped and slot.kind is Kind.REAL:
        values.add(_INEXACT)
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
    if slot.kind is Kind.REAL or (slot.kind is Kind.NUMBER and has_fractions):
        reals = {n for n in values | around_reals(landmarks) if low <= n <= high}
        is_float = slot.type and "float" in core_words(slot.type)
        return {Float32(n) if is_float else float(n) for n in reals}
    low = math.ceil(low)
    high = max(math.floor(high), low)
    values |= around_integers(landmarks)
    if ranges:
        values |= {low, high, *(range(low, high + 1) if high - low < whole else ())}
    return {int(n) for n in values if low <= n <= high}


def _awkward(marks: Marks, low: Number, high: Number) -> Iterator[Number]:
    """Most arithmetic leaves 0 and 1 as they are, and so does a narrower type."""
    if marks.is_computed:
        yield from (-1, 2, min(_LARGE, high))
    for first, last in marks.ends:
        yield from (last, last + 1) if last < min(high, _NARROW) else ()
        yield from (first, first - 1) if first > max(low, -_NARROW) else ()
    for first, last in marks.retyped:
        yield from (last, last + 1) if last < high else ()
        yield from (first, first - 1) if first > low else ()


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
