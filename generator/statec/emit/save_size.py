"""NAME_SAVE_SIZE: the most bytes that a save takes, as far as C can work that out."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import reduce
from operator import add, or_

from statec.cgen.text import INDENT, LINE_LENGTH, comment
from statec.emit.context import Context
from statec.emit.save_fields import saves
from statec.model.c_types import core_words
from statec.model.machine import ROOT, State, Storage
from statec.plan.saves import SavedField
from statec.syntax import c_ast as c

# A sum of products: for each tuple of C factors, how many times it counts.
Size = Counter[tuple[str, ...]]

_ENVELOPE = 12  # the magic, the length and the checksum
_MACHINE = 20  # its record, with the fingerprint and the clock
_RECORD = 6
_TIME = _RECORD + 4
_LONGEST_SIZE = 5
_WIDTHS = {Storage.BOOL: 1, Storage.CHAR: 1, Storage.FLOAT: 4, Storage.DOUBLE: 8}
_EXACT_WIDTH = re.compile(r"u?int(\d+)_t")


def save_size(cx: Context) -> list[str]:
    if not cx.plan.saves:
        return []
    size = _machine(cx)
    terms = [
        " * ".join([*([str(count)] if count > 1 or not factors else []), *factors])
        for factors, count in sorted(size.items())
    ]
    lines = [f"#define {cx.names.constant('save_size')} {'(' if terms[1:] else ''}{terms[0]}"]
    for term in terms[1:]:
        if len(f"{lines[-1]} + {term} + \\") <= LINE_LENGTH:
            lines[-1] += f" + {term}"
        else:
            lines[-1:] = [f"{lines[-1]} + \\", INDENT + term]
    lines[-1] += ")" if terms[1:] else ""
    return [*comment("The most bytes that a save takes."), *lines]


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


def _machine(cx: Context) -> Size:
    plan, machine = saves(cx), cx.machine
    bare, full = _trees(cx, with_data=False), _trees(cx, with_data=True)
    parts = [_bytes(_ENVELOPE + _MACHINE), full[ROOT], *(_field(cx, f) for f in plan.seen)]
    entry = _most((full if cx.needs.suspends else bare)[name] for name in machine.root.children)
    parts.append(_times(_bytes(_RECORD) + entry, cx.needs.stack))
    for owner in cx.plan.exits.remembered:
        around = (_record(machine.states[name]) for name in machine.ancestors(owner))
        parts += [_bytes(_RECORD), *around, bare[owner]]
    events = (_total(_field(cx, each) for each in event.parameters or ()) for event in plan.events)
    places = cx.needs.queue + cx.plan.spare_places
    late = _bytes(_TIME if cx.plan.timers.carried_through else 0)
    return _total([*parts, _times(_bytes(_RECORD) + _most([*events, late]), places)])


def _record(state: State) -> Size:
    return _bytes(0 if state.name == ROOT else _RECORD * (2 if state.shape else 1))


def _trees(cx: Context, *, with_data: bool) -> dict[str, Size]:
    """For each state, its record with the most that can be active inside it."""
    sizes: dict[str, Size] = {}
    for name, state in reversed(list(cx.machine.states.items())):
        inner = (sizes[child] for child in state.children)
        sizes[name] = _record(state) + (_total(inner) if state.has_regions else _most(inner))
        if with_data:
            times = sum(2 if timer.late else 1 for timer in cx.plan.timers.by_state.get(name, ()))
            times += len(cx.machine.timers_by_state.get(name, ()))
            fields = (_field(cx, field) for field in saves(cx).fields[name].values())
            sizes[name] += _bytes(_TIME * times) + _total(fields)
    return sizes


def _field(cx: Context, field: SavedField) -> Size:
    ctype, storage = field.variable.type, field.storage
    if storage is Storage.CHILD:
        child = cx.plan.children[field.variable.name].names.constant("save_size")
        return _bytes(_RECORD) + Counter({(f"({child} - {_ENVELOPE})",): 1})
    *rows, length = [_length(cx, each) for each in ctype.dimensions if each] or [1]
    base = " ".join(core_words(ctype))
    if storage in (Storage.STATE, Storage.EVENT):
        paths = (
            cx.machine.lineage(s.name) for s in cx.machine.inner_states if storage is Storage.STATE
        )
        path = _most(_total(_record(cx.machine.states[name]) for name in each) for each in paths)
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
        size = _bytes(_RECORD + (0 if is_short else _LONGEST_SIZE - 1)) + _times(element, length)
    for count in reversed(rows):
        size = _bytes(_RECORD) + _times(size, count)
    return size


def _length(cx: Context, length: c.Expr) -> int | str:
    if isinstance(length, c.Literal) and re.fullmatch(r"[1-9]\d*", length.text):
        return int(length.text)
    return f"(size_t){cx.code.operand(length)}"
