"""The events and other triggers that are offered to the active states, and their transitions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from statec.model.machine import FRAME_TRIGGERS, Effect, Machine, Transition, Trigger
from statec.plan.moves import Lowering, Move
from statec.syntax.c_ast import Variable

_Listeners = Mapping[str, Sequence[Transition]]


class Choice(NamedTuple):
    """What one state does with a signal."""

    moves: Sequence[Move]
    defers: bool  # if none of the moves applies


@dataclass(frozen=True, eq=False)
class Signal:
    """An event, a state's `done`, a field's `changed`, a `timeout`, or a round of `always`."""

    trigger: Trigger
    subject: str
    parameters: tuple[Variable, ...]
    choices: Mapping[str, Choice]  # by state
    is_deferred: bool  # some state lists it under `defer`
    may_conflict: bool  # several transitions can be chosen at once, so the C must compare them
    alike: tuple[str, ...]  # the subjects that share its function, since the same transitions apply

    @property
    def handler(self) -> tuple[str, ...]:
        """The words of the name of the function that handles it."""
        if self.trigger is Trigger.TIMEOUT:
            return ("timed_out", self.subject)
        kind = ("handle",) if self.trigger is Trigger.ON else ("take", self.trigger.value)
        return (*kind, self.alike[0])


def plan_signals(lowering: Lowering) -> tuple[Signal, ...]:
    machine = lowering.machine
    listeners: dict[tuple[Trigger, str], dict[str, list[Transition]]] = defaultdict(dict)
    deferrers: dict[str, set[str]] = defaultdict(set)
    for state in machine.states.values():
        if state.is_resting:
            continue
        for event in state.defer:
            deferrers[event].add(state.name)
        for transition in (t for t in state.transitions if t.trigger not in FRAME_TRIGGERS):
            for subject in dict.fromkeys(transition.subjects or ("",)):
                listeners[transition.trigger, subject].setdefault(state.name, []).append(transition)

    groups: dict[tuple[int, ...], list[str]] = defaultdict(list)
    alike: dict[tuple[Trigger, str], list[str]] = {}
    for (trigger, subject), heard in listeners.items():
        if trigger in (Trigger.DONE, Trigger.CHANGED):
            numbers = tuple(t.number for own in heard.values() for t in own)
            groups[numbers].append(subject)
            alike[trigger, subject] = groups[numbers]

    def signal(trigger: Trigger, subject: str, parameters: tuple[Variable, ...] = ()) -> Signal:
        heard = listeners[trigger, subject]
        deferring = deferrers[subject] if trigger is Trigger.ON else set()
        may_conflict = lowering.tree.has_regions and _may_conflict(machine, heard, deferring)
        choices = {}
        for name in (*heard, *deferring.difference(heard)):
            moves = lowering.moves(heard.get(name, ()), together=may_conflict)
            choices[name] = Choice(
                moves, name in deferring and not any(m.is_certain for m in moves)
            )
        group = tuple(alike.get((trigger, subject), [subject]))
        return Signal(trigger, subject, parameters, choices, bool(deferring), may_conflict, group)

    timeouts = (key for key in machine.timers if (Trigger.TIMEOUT, key) in listeners)
    return (
        *(signal(Trigger.ON, event.name, event.parameters) for event in machine.all_events),
        *(signal(Trigger.DONE, s) for s in machine.states if (Trigger.DONE, s) in listeners),
        *(signal(Trigger.DONE, child) for child in machine.awaited_children),
        *(signal(Trigger.CHANGED, f.name) for f in machine.all_watched),
        *(signal(Trigger.TIMEOUT, key) for key in timeouts),
        *([signal(Trigger.ALWAYS, "")] if (Trigger.ALWAYS, "") in listeners else []),
    )


def _may_conflict(machine: Machine, listeners: _Listeners, deferrers: Collection[str]) -> bool:
    """True if two regions listen, or if one region and a state around it could both act.

    If both of those move, the inner one wins. Both act only if one of them stays or defers.
    """
    heard = {*listeners, *deferrers}
    staying = {s for s, ts in listeners.items() if any(t.effect is Effect.STAY for t in ts)}
    staying.update(deferrers)
    heard_through: dict[str, str] = {}
    for name in heard:
        line = machine.lineage(name)
        for depth, outer in enumerate(line[1:], start=1):
            state = machine.states[outer]
            if not state.has_regions or len(state.children) < 2:
                continue
            if heard_through.setdefault(outer, line[depth - 1]) != line[depth - 1]:
                return True
            above = heard.intersection(line[depth:])
            if above and (name in staying or above & staying):
                return True
    return False
