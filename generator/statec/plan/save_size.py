"""The most bytes that a save can take, as a sum whose terms may be C expressions."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import reduce
from operator import add, or_

from statec.model.c_types import core_words
from statec.model.machine import ROOT, State, Storage
from statec.plan.plan import Plan
from statec.plan.saves import SavedField, Saves
from statec.syntax import c_ast as c

# A sum of products: for each tuple of C factors, how many times it counts.
Size = Counter[tuple[str, ...]]

_ENVELOPE = 12  # the magic, the length and the checksum
_MACHINE = 20  # the machine's record, with the fingerprint and the clock
_RECORD = 6
_TIME = _RECORD + 4
_LONGEST_SIZE = 5  # of the variable-length number that gives a size
_WIDTHS = {Storage.BOOL: 1, Storage.CHAR: 1, Storage.FLOAT: 4, Storage.DOUBLE: 8}
_EXACT_WIDTH = re.compile(r"u?int(\d+)_t")


def _bytes(count: int) -> Size:
    return Counter({(): count})


def _total(sizes: Iterable[Size]) -> Size:
    return reduce(add, sizes, Counter())


def _most(sizes: Iterable[Size]) -> Size:
    return reduce(or_, sizes, Counter())


def _times(size: Size, factor: int | str) -> Size:
    if isinstance(factor, int):
        return Counter({factors: count * factor for factors, count in size.items()})
    return Counter({(*factors, factor): count for factors, count in size.items()})


def _record(state: State) -> Size:
    return _bytes(0 if state.name == ROOT else _RECORD * (2 if state.shape else 1))


class SaveSize:
    """`operand` prints an array's length, which only the C compiler can evaluate."""

    def __init__(self, plan: Plan, saves: Saves, operand: Callable[[c.Expr], str]) -> None:
        self._plan = plan
        self._machine = plan.machine
        self._saves = saves
        self._operand = operand

    def total(self) -> Size:
        saves, machine = self._saves, self._machine
        bare, full = self._trees(with_data=False), self._trees(with_data=True)
        parts = [_bytes(_ENVELOPE + _MACHINE), full[ROOT], *(self._field(f) for f in saves.seen)]
        entry = _most(
            (full if self._plan.needs.suspends else bare)[name] for name in machine.root.children
        )
        parts.append(_times(_bytes(_RECORD) + entry, self._plan.needs.stack))
        for owner in self._plan.exits.remembered:
            around = (_record(machine.states[name]) for name in machine.ancestors(owner))
            parts += [_bytes(_RECORD), *around, bare[owner]]
        events = (
            _total(self._field(each) for each in event.parameters or ()) for event in saves.events
        )
        places = self._plan.needs.queue + self._plan.spare_places
        late = _bytes(_TIME if self._plan.timers.carried_through else 0)
        return _total([*parts, _times(_bytes(_RECORD) + _most([*events, late]), places)])

    def _trees(self, *, with_data: bool) -> dict[str, Size]:
        """For each state, its record with the most that can be active inside it."""
        sizes: dict[str, Size] = {}
        for name, state in reversed(list(self._machine.states.items())):
            inner = (sizes[child] for child in state.children)
            sizes[name] = _record(state) + (_total(inner) if state.has_regions else _most(inner))
            if with_data:
                times = sum(
                    2 if timer.late else 1 for timer in self._plan.timers.by_state.get(name, ())
                )
                times += len(self._machine.timers_by_state.get(name, ()))
                fields = (self._field(field) for field in self._saves.fields[name].values())
                sizes[name] += _bytes(_TIME * times) + _total(fields)
        return sizes

    def _field(self, field: SavedField) -> Size:
        ctype, storage = field.variable.type, field.storage
        if storage is Storage.CHILD:
            child = self._plan.children[field.variable.name].names.constant("save_size")
            return _bytes(_RECORD) + Counter({(f"({child} - {_ENVELOPE})",): 1})
        *rows, length = [self._length(each) for each in ctype.dimensions if each] or [1]
        base = " ".join(core_words(ctype))
        if storage in (Storage.STATE, Storage.EVENT):
            paths = (
                self._machine.lineage(s.name)
                for s in self._machine.inner_states
                if storage is Storage.STATE
            )
            path = _most(
                _total(_record(self._machine.states[name]) for name in each) for each in paths
            )
            size = _bytes(_RECORD) + _times(_bytes(_RECORD) + path, length)
        elif storage is Storage.RAW:
            size = _bytes(_RECORD - 1 + 2 * _LONGEST_SIZE) + _times(
                Counter({(f"sizeof({base})",): 1}), length
            )
        else:
            exact = _EXACT_WIDTH.fullmatch(base)
            width = _WIDTHS.get(storage) or (exact and int(exact[1]) // 8)
            element: Size = _bytes(width) if width else Counter({(f"sizeof({base})",): 1})
            is_short = isinstance(length, int) and length * (width or 8) < 128
            size = _bytes(_RECORD + (0 if is_short else _LONGEST_SIZE - 1)) + _times(
                element, length
            )
        for count in reversed(rows):
            size = _bytes(_RECORD) + _times(size, count)
        return size

    def _length(self, length: c.Expr) -> int | str:
        if isinstance(length, c.Literal) and re.fullmatch(r"[1-9]\d*", length.text):
            return int(length.text)
        return f"(size_t){self._operand(length)}"
