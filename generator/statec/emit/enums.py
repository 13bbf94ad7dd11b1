"""Names for the numbers that only the source file uses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from statec.emit import ctext
from statec.emit.context import Context
from statec.emit.layout import braces
from statec.emit.waiting import signal_constant
from statec.model.machine import ROOT, Trigger


def private_enums(cx: Context) -> Iterator[list[str]]:
    """Names for the numbers that only the source file uses."""

    def enum(note: str, items: Iterable[str]) -> Iterator[list[str]]:
        if lines := braces("enum", (f"{item}," for item in items)):
            yield [*ctext.comment(note), *lines]

    if cx.tree.has_regions:
        slots = {cx.region(name): cx.tree.slot[name] for name in cx.machine.states}
        slots[cx.names.private_constant("num_regions")] = cx.tree.width[ROOT]
        note = "Where each region keeps its innermost state. A first region shares its parent's."
        yield from enum(note, (f"{name} = {slot}" for name, slot in slots.items()))

    timers = (timer for timers in cx.plan.timers.by_state.values() for timer in timers)
    cells = (f"{cx.cell_name(cell)} = {cell.index_}" for timer in timers for cell in timer.cells)
    yield from enum("States that are never active together share their timers' slots.", cells)

    signals = cx.plan.signals_of(Trigger.DONE, Trigger.CHANGED)
    inner = [signal_constant(cx, signal.trigger, signal.subject) for signal in signals]
    if inner and cx.machine.events:
        inner[0] += f" = {cx.names.num_events}"
    yield from enum("The events that only the machine itself raises.", inner)
