"""Names for the numbers that only the source file uses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from statec.cgen import text as ctext
from statec.cgen.printer import braces, noted
from statec.emit.context import Context
from statec.emit.waiting import signal_constant
from statec.model.machine import ROOT, Trigger

_ARRAY_NOTES = {
    "timer": "Indexes into timer[]. States that are never active together share them.",
    "frames": "Indexes into frames[], for the timers that count frames.",
    "fired": "Indexes into fired[]: an `after` fires once, even if its state goes on.",
}


def private_enums(cx: Context) -> Iterator[list[str]]:
    note = "Where each region keeps its innermost state. A first region shares its parent's."
    yield _enum(note, _regions(cx) if cx.tree.has_regions else ())
    for array in cx.plan.timers.sizes:
        yield _enum(_ARRAY_NOTES[array], _cells(cx, array))
    yield _enum("The events that only the machine itself raises.", _inner_events(cx))
    if cx.plan.spare_places:
        capacity = f"{cx.names.private_constant('queue_capacity')} = {cx.needs.queue}"
        note = "The rest of waiting[] is spare: one place for each of those."
        yield [*ctext.comment(note), f"enum {{ {capacity} }};"]


def _enum(note: str, members: Iterable[str]) -> list[str]:
    lines = braces("enum", members)
    return [*ctext.comment(note), *lines] if lines else []


def _regions(cx: Context) -> list[str]:
    slots = {cx.region(name): cx.tree.slot[name] for name in cx.machine.states}
    slots[cx.names.private_constant("num_regions")] = cx.tree.width[ROOT]
    return [f"{name} = {slot}," for name, slot in slots.items()]


def _cells(cx: Context, array: str) -> Iterator[str]:
    for timers in cx.plan.timers.by_state.values():
        for timer in timers:
            for cell in (cell for cell in timer.cells if cell.array == array):
                # The state's name is enough to tell a lone timer.
                trigger = timer.transition.label if len(timers) > 1 else ""
                yield from _explained(f"{cx.cell_name(cell)} = {cell.index_},", trigger)


def _explained(member: str, note: str) -> list[str]:
    """The note follows the member, or stands above it if the line would be too long."""
    first, *more = ctext.comment(note)
    if note and not more and len(f"{ctext.INDENT}{member} {first}") <= ctext.LINE_LENGTH:
        return [f"{member} {first}"]
    return noted(note, member)


def _inner_events(cx: Context) -> list[str]:
    signals = cx.plan.signals_of(Trigger.DONE, Trigger.CHANGED)
    names = [signal_constant(cx, signal.trigger, signal.subject) for signal in signals]
    if names and cx.machine.events:
        names[0] += f" = {cx.names.num_events}"
    return [f"{name}," for name in names]
