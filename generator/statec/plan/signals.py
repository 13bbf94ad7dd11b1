"""Everything that is chosen like an event, and the states that listen for it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from statec.model.machine import FRAME_TRIGGERS, Effect, Machine, Transition, Trigger
from statec.plan.tree import Tree
from statec.syntax.c_ast import Variable

_Listeners = Mapping[str, Sequence[Transition]]


@dataclass(frozen=True, eq=False)
class Signal:
    """An event, a state's `done`, a field's `changed`, or a round of `always`."""

    trigger: Trigger
    subject: str
    parameters: tuple[Variable, ...]
    listeners: _Listeners
    deferrers: Collection[str]
    contested: bool  # several transitions can be chosen at once, so C must settle their conflicts


def plan_signals(machine: Machine, tree: Tree) -> tuple[Signal, ...]:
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

    def signal(trigger: Trigger, subject: str, parameters: tuple[Variable, ...] = ()) -> Signal:
        heard = listeners[trigger, subject]
        kept = deferrers[subject] if trigger is Trigger.ON else set()
        contested = tree.has_regions and _is_contested(machine, heard, kept)
        return Signal(trigger, subject, parameters, heard, kept, contested)

    return (
        *(signal(Trigger.ON, event.name, event.parameters) for event in machine.events),
        *(signal(Trigger.DONE, s) for s in machine.states if (Trigger.DONE, s) in listeners),
        *(signal(Trigger.CHANGED, field.name) for field in machine.watched),
        *([signal(Trigger.ALWAYS, "")] if (Trigger.ALWAYS, "") in listeners else []),
    )


def _is_contested(machine: Machine, listeners: _Listeners, deferrers: Collection[str]) -> bool:
    """Two regions can each choose, or one can choose while another asks the states above.

    In the second case a move inside always beats a move above, as asking innermost first does.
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
