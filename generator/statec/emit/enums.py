"""Names for the numbers that only the source file uses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from statec.cgen.printer import braces, noted
from statec.cgen.text import INDENT, LINE_LENGTH, comment
from statec.emit.context import Context
from statec.model.machine import ROOT, Trigger

_ARRAY_NOTES = {
    "timer": "Indexes into timer[]. States that are never active together share them.",
    "frames": "Indexes into frames[], for the timers that count frames.",
    "fired": "Indexes into fired[]: an `after` fires once, even if its state goes on.",
}


def private_enums(cx: Context) -> Iterator[list[str]]:
    names = cx.names
    if cx.tree.has_regions:
        slots = {cx.layout.region(name): cx.tree.slot[name] for name in cx.machine.states}
        slots[cx.layout.slot_count] = cx.tree.width[ROOT]
        note = "Where each region keeps its innermost state. A first region shares its parent's."
        yield _enum(note, (f"{name} = {slot}," for name, slot in slots.items()))
    for array in cx.plan.timers.sizes:
        yield _enum(_ARRAY_NOTES[array], _cells(cx, array))
    if fresh := cx.plan.timers.fresh.values():
        note = (
            "Indexes into fresh[]. When a named timer runs out, transitions can be taken before the"
            " frame. A state that they enter is fresh: it does not count that update's dt."
        )
        yield _enum(note, (f"{cx.layout.cell_index(cell)} = {cell.index_}," for cell in fresh))
    signals = cx.plan.signals_of(Trigger.DONE, Trigger.CHANGED)
    members = [names.event(event.name) for event in cx.machine.internal]
    if members := [*members, *(names.signal(s.trigger, s.subject) for s in signals)]:
        members[0] += f" = {names.num_events}" if cx.machine.events else ""
        yield _enum("The events that only the machine itself raises.", (f"{m}," for m in members))
    if signals:
        capacity = f"enum {{ {names.private_constant('queue_capacity')} = {cx.needs.queue} }};"
        yield noted(
            "Beyond this, waiting[] has one place for each `done` and `changed`.", capacity, 0
        )


def _enum(note: str, members: Iterable[str]) -> list[str]:
    return [*comment(note), *braces("enum", members)]


def _cells(cx: Context, array: str) -> Iterator[str]:
    for timers in cx.plan.timers.by_state.values():
        for timer in timers:
            for cell in (cell for cell in timer.cells if cell.array == array):
                member = f"{cx.layout.cell_index(cell)} = {cell.index_},"
                # The state's name is enough to tell a lone timer.
                label = timer.transition.label if len(timers) > 1 else ""
                first, *more = comment(label)
                fits = label and not more and len(f"{INDENT}{member} {first}") <= LINE_LENGTH
                yield from [f"{member} {first}"] if fits else noted(label, member)
