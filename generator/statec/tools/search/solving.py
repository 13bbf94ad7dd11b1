"""Derives whole numbers that fall on each side of the comparisons that have arithmetic in them.

It works backwards from a comparison through each operator, and changes no more of a value than it
must. So a value that met one condition tends to keep doing so while it is made to meet the next.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from statec.tools.search.terms import (
    OPERATIONS,
    Operation,
    Term,
    Unknown,
    Values,
    parts_of,
    unknowns_of,
    value_of,
)

Limits = Mapping[str, tuple[int, int]]  # by name

_BITWISE = ("&", "|", "^", "<<", ">>")
_CONVERSIONS = ("as", "as signed")
_MOST_COMBINED = 24  # solutions that only meet several comparisons in a new way
_MOST_TRIES = 400  # for those, in each group
_MOST_COMPARISONS = 300
_LARGEST_FACTOR = 4096


def derived_values(pairs: Iterable[tuple[Term, Term]], limits: Limits) -> dict[str, set[int]]:
    """The values to try for each name. Comparisons that share a name are solved together."""
    gaps = [Operation("-", *pair) for pair in dict.fromkeys(pairs)]
    groups: list[tuple[set[str], list[Operation]]] = []
    for gap in [gap for gap in gaps if unknowns_of(gap)][:_MOST_COMPARISONS]:
        names = {each.name for each in unknowns_of(gap)}
        joined = [group for group in groups if group[0] & names]
        groups = [group for group in groups if not group[0] & names]
        members = [each for _, own in joined for each in own]
        groups.append((names.union(*(own for own, _ in joined)), [*members, gap]))
    derived = defaultdict(set)
    for _, members in groups:
        for solution in _Solver(members, limits).solutions():
            for unknown, value in solution.items():
                derived[unknown.name].add(value)
    return derived


def _is_hard(gap: Operation) -> bool:
    """Whether it needs solving. Boundaries already covers plain comparisons and running totals."""
    parts = [part for side in (gap.left, gap.right) for part in parts_of(side)]
    ops = {part.op for part in parts if isinstance(part, Operation)}.difference(_CONVERSIONS)
    is_total = ops <= {"+", "-"} and any(each.round for each in unknowns_of(gap))
    return bool(ops) and not is_total


class _Solver:
    """Solves one group of comparisons. A gap is a comparison's left side minus its right."""

    def __init__(self, gaps: Sequence[Operation], limits: Limits) -> None:
        self._hard = [gap for gap in gaps if _is_hard(gap)]
        plain = (
            g for g in gaps if g not in self._hard and not any(u.round for u in unknowns_of(g))
        )
        self._gaps = [*self._hard, *plain]
        self._unknowns = {gap: unknowns_of(gap) for gap in self._gaps}
        self._limits = {u: limits[u.name] for own in self._unknowns.values() for u in own}
        self._start = {u: min(max(0, low), high) for u, (low, high) in self._limits.items()}

    def solutions(self) -> Iterator[Values]:
        pool: dict[tuple[int, ...], Values] = {}
        for gap in self._hard:
            for values in self._around(gap, self._start):
                pool.setdefault(self._signs(values), values)
                yield {unknown: values[unknown] for unknown in self._unknowns[gap]}
        bits = {u for gap in self._hard if _is_bitwise(gap) for u in self._unknowns[gap]}
        yield {u: -1 if self._limits[u][0] < 0 else self._limits[u][1] for u in bits}

        pending, room = list(pool.values()), _MOST_COMBINED
        moves = (new for old in pending for new in self._moves(old, sorted(bits)))  # which grows
        for _, values in zip(range(_MOST_TRIES), moves, strict=False):
            if room and (signs := self._signs(values)) not in pool:
                pool[signs], room = values, room - 1
                pending.append(values)
                yield values

    def _signs(self, values: Values) -> tuple[int, ...]:
        gaps = (value_of(gap, values) for gap in self._gaps)
        return tuple((gap > 0) - (gap < 0) for gap in gaps)

    def _moves(self, values: Values, bits: Sequence[Unknown]) -> Iterator[Values]:
        """Nearby values to try, if these meet some comparison exactly, which is rare."""
        if 0 not in self._signs(values)[: len(self._hard)]:
            return
        for gap in self._gaps:
            for near in self._around(gap, values):
                yield near
                if gap not in self._hard:  # as for `x % 7 == 3 and x > 1000`
                    for met in (each for each in self._hard if value_of(each, values) == 0):
                        yield from self._periods(met, self._meeting(met, 0, near))
        for unknown in bits:
            low, high = self._limits[unknown]
            flipped = (values[unknown] ^ 1 << bit for bit in range(high.bit_length()))
            yield from ({**values, unknown: each} for each in flipped if low <= each <= high)

    def _periods(self, gap: Operation, values: Values) -> Iterator[Values]:
        """The values, and those one modulus or one mask further either way."""
        yield values
        for part in parts_of(gap):
            if isinstance(part, Operation) and part.op in "%&" and isinstance(part.right, int):
                period = part.right if part.op == "%" else 1 << part.right.bit_length()
                now = value_of(part.left, values)
                yield from (self._meeting(part.left, now + p, values) for p in (period, -period))

    def _around(self, gap: Operation, values: Values) -> Iterator[Values]:
        for wanted in (0, 1, -1):
            yield self._meeting(gap, wanted, values)
        if _is_bitwise(gap):  # a mask may have no room for a gap of one
            for side in (gap.left, gap.right):
                yield from (self._meeting(side, wanted, values) for wanted in (-1, 0))

    def _meeting(self, term: Term, wanted: int, values: Values) -> Values:
        """Values with which the term is as wanted, or else as near as this gets."""
        near = self._backwards(term, wanted, values)
        if value_of(term, near) == wanted:
            return near
        others = (self._bisected(term, wanted, values, each) for each in unknowns_of(term))
        return min((near, *others), key=lambda each: abs(value_of(term, each) - wanted))

    def _backwards(self, term: Term, wanted: int, values: Values, wraps: bool = False) -> Values:
        """Changes the unknowns so that the term nears `wanted`, by undoing each operator.

        With `wraps`, a value that does not fit is truncated, and not clamped.
        """
        if isinstance(term, int) or value_of(term, values) == wanted:
            return values
        if isinstance(term, Unknown):
            low, high = self._limits[term]
            if wraps and (high - low) & (high - low + 1) == 0:
                wanted = (wanted - low) % (high - low + 1) + low
            return {**values, term: min(max(wanted, low), high)}
        if term.op == "*":
            return self._factored(term, wanted, values)
        wraps = term.op in _BITWISE or (wraps and term.op in _CONVERSIONS)
        for side in (term.left, term.right):  # the right side makes up what the left one could not
            left, right = value_of(term.left, values), value_of(term.right, values)
            if OPERATIONS[term.op](left, right) != wanted:
                operand = _left_for if side is term.left else _right_for
                values = self._backwards(side, operand(term.op, wanted, left, right), values, wraps)
        return values

    def _factored(self, term: Operation, wanted: int, values: Values) -> Values:
        fixed, free = (term.left, term.right) if isinstance(term.left, int) else term[:0:-1]
        assert not isinstance(fixed, str) and not isinstance(free, str)
        most = 0 if isinstance(fixed, int) else min(math.isqrt(abs(wanted)), _LARGEST_FACTOR)
        factors = [n for n in range(1, most + 1) if wanted % n == 0]
        found = values
        # The largest come first, since a factor of 1 is tried anyway.
        for factor in (
            value_of(fixed, values),
            *factors[::-1],
            *(abs(wanted) // n for n in factors),
        ):
            found = self._backwards(fixed, factor, values)
            found = self._backwards(free, OPERATIONS["/"](wanted, value_of(fixed, found)), found)
            if value_of(term, found) == wanted:
                break
        return found

    def _bisected(self, term: Term, wanted: int, values: Values, unknown: Unknown) -> Values:
        """Solves by bisection what cannot be worked backwards, such as `x * x + x`."""

        def is_below(value: int) -> bool:
            return value_of(term, {**values, unknown: value}) < wanted

        near = values[unknown]
        starts_below = is_below(near)
        for end in self._limits[unknown][::-1]:
            if is_below(end) != starts_below:
                far = end
                while abs(far - near) > 1:
                    middle = (near + far) // 2
                    near, far = (
                        (middle, far) if is_below(middle) == starts_below else (near, middle)
                    )
                return {**values, unknown: far if starts_below else near}
        return values


def _is_bitwise(term: Term) -> bool:
    return any(isinstance(part, Operation) and part.op in _BITWISE for part in parts_of(term))


def _left_for(op: str, wanted: int, left: int, right: int) -> int:
    """The left operand that gives the result, keeping what of `left` does not matter."""
    shift = right % 64
    return {
        "+": wanted - right,
        "-": wanted + right,
        "/": wanted * right + OPERATIONS["%"](left, right),
        "%": left - OPERATIONS["%"](left, right) + wanted,
        "&": left & ~right | wanted & (right or -1),
        "|": left & right | wanted & ~right,
        "^": wanted ^ right,
        "<<": wanted >> shift,
        ">>": wanted << shift | left & ((1 << shift) - 1),
        "as": left & ~right | wanted & right,
    }.get(op, wanted)


def _right_for(op: str, wanted: int, left: int, right: int) -> int:
    if op in ("+", "&", "|", "^"):
        return _left_for(op, wanted, right, left)
    return {
        "-": left - wanted,
        "/": OPERATIONS["/"](left, wanted) or abs(left) + 1,
        "%": left - wanted,
        "<<": max(wanted.bit_length() - left.bit_length(), 0),
        ">>": max(left.bit_length() - wanted.bit_length(), 0),
    }.get(op, right)
