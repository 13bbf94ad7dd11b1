"""Turns boundaries and declared ranges into the values that are tried."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from statec.model.c_types import core_words
from statec.model.machine import ValueRange
from statec.tools.harness.value_types import Kind, ValueType, exact_range, integer_range
from statec.tools.harness.values import Float32
from statec.tools.search.arithmetic import Number
from statec.tools.search.boundaries import Usage

Domain = tuple[bool | int | float | str | None, ...]

WHOLE_RANGE = 256  # a range of at most this many whole numbers is tried in full
SHORT_RANGE = 32  # the same, where that would make too many combinations

_FLOAT_MAX = 3.4e38
_LARGE = 10_000_019  # a prime whose square, or thousandfold, overflows an int
_NARROW = 2**16
_INEXACT = 0.1  # no whole type holds it, and float and double round it differently
_USUAL_ENDS = {(0, 2**bits - 1) for bits in (7, 8, 15, 16, 31)}  # for a type from a header


def are_numbers(vtypes: Iterable[ValueType]) -> bool:
    return all(vtype.kind.is_number for vtype in vtypes)


def is_narrow(vtype: ValueType) -> bool:
    """Whether the type has eight bits or fewer."""
    ends = vtype.kind is not Kind.REAL and _held(vtype)
    return bool(ends and ends[1] - ends[0] < WHOLE_RANGE)


def _held(vtype: ValueType) -> tuple[int, int] | None:
    """The type's range, if known. A plain `char` counts as 0 to 255, whatever its sign."""
    ends = vtype.ends or exact_range(vtype)
    return (0, 255) if ends == (-128, 255) else ends


def whole_limits(vtypes: Sequence[ValueType], ranges: Sequence[ValueRange]) -> tuple[int, int]:
    """The least and the most whole number to try."""
    ends = [_limits(vtype) for vtype in vtypes]
    low, high = min(low for low, _ in ends), max(high for _, high in ends)
    if ranges:
        low, high = _within(ranges, low, high)
    return math.ceil(low), max(math.floor(high), math.ceil(low))


def is_complete(domain: Domain, vtypes: Sequence[ValueType], ranges: Sequence[ValueRange]) -> bool:
    """Whether it has every value of the types, or every one that the ranges allow."""
    if ranges and all(r.values for r in ranges):
        return True
    if not are_numbers(vtypes) or any(vtype.kind is Kind.REAL for vtype in vtypes):
        return False
    if not ranges and not all(map(is_narrow, vtypes)):
        return False
    low, high = whole_limits(vtypes, ranges)
    return high - low < len(domain) and set(range(low, high + 1)) <= set(domain)


def domain_for(
    vtypes: Sequence[ValueType],
    usage: Usage,
    ranges: Sequence[ValueRange] = (),
    default: Number = 0,
    members: Collection[Number] = (),
    whole: int = WHOLE_RANGE,
    every_byte: bool = False,
) -> Domain:
    """Values that some version's type can hold, nearest to the default first.

    `members` are the values of its enum. Their neighbours may be invalid, so are not added.
    With `every_byte`, a type of eight bits or fewer gets all its values.
    """
    if not are_numbers(vtypes):
        is_text = all(vtype.kind is Kind.TEXT for vtype in vtypes)
        return ("", *sorted(usage.texts - {""})) if is_text else (None,)
    if every_byte:
        narrow = filter(None, map(_held, filter(is_narrow, vtypes)))
        everything = (n for low, high in narrow for n in range(low, high + 1))
        usage = replace(usage, derived={*usage.derived, *everything})
    if len({_type_of(vtype) for vtype in vtypes}) == 1:
        values = _values(vtypes[0], _limits(vtypes[0]), usage, ranges, default, members, whole)
    else:
        ends = [{each} if (each := exact_range(vtype)) else _USUAL_ENDS for vtype in vtypes]
        usage = replace(usage, retyped=usage.retyped.union(*ends))
        values = set()
        for vtype in vtypes:
            limits = (vtype.kind is Kind.INTEGER and exact_range(vtype)) or _limits(vtype)
            own = _values(vtype, limits, usage, ranges, default, members, whole)
            values.update(_convertible(own, vtypes))
    ordered = sorted(values, key=lambda n: (abs(n - default), -n))
    return tuple(map(bool, ordered) if all(s.kind is Kind.BOOL for s in vtypes) else ordered)


def _type_of(vtype: ValueType) -> Hashable:
    """A key that is equal for two spellings of one type."""
    return vtype.kind, exact_range(vtype) or (vtype.type and tuple(core_words(vtype.type)))


def _convertible(values: Iterable[Number], vtypes: Sequence[ValueType]) -> Iterator[Number]:
    """The values that C can convert to all of these types. A fraction must fit in each."""
    limits = [_limits(vtype) for vtype in vtypes if vtype.kind in (Kind.INTEGER, Kind.NUMBER)]
    for value in values:
        if value == int(value) and abs(value) < 2**63:
            yield int(value)
        elif isinstance(value, int) or all(low - 1 < value < high + 1 for low, high in limits):
            yield value


def _values(
    vtype: ValueType,
    limits: tuple[Number, Number],
    usage: Usage,
    ranges: Sequence[ValueRange],
    default: Number,
    members: Collection[Number],
    whole: int,
) -> set[Number]:
    low, high = limits
    values = {default, *(members or (0, 1, *_extremes(usage, low, high)))}
    if usage.retyped and vtype.kind is Kind.REAL:
        values.add(_INEXACT)
    boundaries = usage.numbers
    if members:
        values |= {n for n in boundaries if min(members) <= n <= max(members)}
        boundaries = set()
    if ranges:
        low, high = _within(ranges, low, high)
        if all(r.values for r in ranges):
            values, boundaries, whole = set(), set(), 0
        values |= {low, high, *(_plain(value) for r in ranges for value in r.values)}

    has_fractions = any(number != int(number) for number in (*boundaries, *values))
    if vtype.kind is Kind.REAL or (vtype.kind is Kind.NUMBER and has_fractions):
        reals = {n for n in values | around_reals(boundaries) if low <= n <= high}
        is_float = vtype.type and "float" in core_words(vtype.type)
        return {Float32(n) if is_float else float(n) for n in reals}
    low = math.ceil(low)
    high = max(math.floor(high), low)
    values |= around_integers(boundaries)
    if not members and not (ranges and all(r.values for r in ranges)):
        values.update(usage.derived)
    if ranges:
        values |= {low, high, *(range(low, high + 1) if high - low < whole else ())}
    return {int(n) for n in values if low <= n <= high}


def _extremes(usage: Usage, low: Number, high: Number) -> Iterator[Number]:
    """Values that show overflow and narrowing, which 0 and 1 do not."""
    if usage.is_computed:
        yield from (-1, 2, min(_LARGE, high))
    for first, last in usage.ends:
        yield from (last, last + 1) if last < min(high, _NARROW) else ()
        yield from (first, first - 1) if first > max(low, -_NARROW) else ()
    for first, last in usage.retyped:
        yield from (last, last + 1) if last < high else ()
        yield from (first, first - 1) if first > low else ()


def _within(ranges: Sequence[ValueRange], low: Number, high: Number) -> tuple[Number, Number]:
    """The ends of the ranges, clamped to the limits of a type."""
    first, last = _plain(min(r.low for r in ranges)), _plain(max(r.high for r in ranges))
    return min(max(first, low), high), max(min(last, high), low)


def _plain(number: Fraction) -> Number:
    return int(number) if number.denominator == 1 else float(number)


def around_integers(boundaries: Iterable[Number]) -> set[int]:
    return {whole for n in boundaries for whole in range(math.ceil(n) - 1, math.floor(n) + 2)}


def around_reals(boundaries: Collection[Number]) -> set[float]:
    """Each boundary, and a round number on either side that is nearer than the next boundary."""
    gap = min((b - a for a, b in itertools.pairwise(sorted(set(boundaries)))), default=1)
    values = set()
    for n in boundaries:
        step = 10.0 ** math.floor(math.log10(max(min(gap / 2, 0.5), abs(n) * 1e-5, 1e-30)))
        values |= {float(n), float(f"{n - step:.12g}"), float(f"{n + step:.12g}")}
    return values


def _limits(vtype: ValueType) -> tuple[Number, Number]:
    if vtype.kind is not Kind.REAL and is_narrow(vtype) and (ends := _held(vtype)):
        return ends
    if vtype.kind is Kind.REAL:
        return -_FLOAT_MAX, _FLOAT_MAX
    if vtype.type and vtype.kind is Kind.INTEGER:
        return integer_range(vtype.type, everywhere=True)
    return -(2**31), 2**31 - 1  # as an enum
