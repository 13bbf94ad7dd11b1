"""Everything that is decided about a machine before any C is written."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from statec.diagnostics import Diagnostic, SpecError
from statec.model.machine import ROOT, Machine, Trigger
from statec.plan.names import Names
from statec.plan.needs import Needs, plan_needs
from statec.plan.paths import domain
from statec.plan.signals import Signal, plan_signals
from statec.plan.symbols import plan_names
from statec.plan.timers import Timers, plan_timers
from statec.plan.tree import Tree, plan_tree

_BYTE_VALUES = 256


class Exits(NamedTuple):
    own: Collection[str]  # states with something to do when they exit
    inside: Collection[str]  # states that hold one of those, or one with a history


@dataclass(frozen=True, eq=False)
class Plan:
    machine: Machine
    names: Names
    tree: Tree
    needs: Needs
    timers: Timers
    signals: tuple[Signal, ...]
    exits: Exits
    remembered: Mapping[str, int]  # states with a history, and how many slots each must save
    suspendable: tuple[str, ...]  # states with timers that a `suspend` can cover

    def signals_of(self, *triggers: Trigger) -> list[Signal]:
        return [signal for signal in self.signals if signal.trigger in triggers]

    @property
    def state_storage(self) -> str:
        return _storage(len(self.machine.states))

    @property
    def signal_storage(self) -> str:
        return _storage(len(self.signals))


def plan_machine(machine: Machine) -> Plan:
    """Raises SpecError if C names clash, or if the machine needs room that it was denied."""
    errors: list[Diagnostic] = []
    try:
        names = plan_names(machine)
    except SpecError as error:
        errors += error.diagnostics
    try:
        needs = plan_needs(machine)
    except SpecError as error:
        errors += error.diagnostics
    if errors:
        raise SpecError([*errors, *machine.warnings])

    tree = plan_tree(machine)
    timers = plan_timers(machine, tree)
    remembered = _remembered(machine, tree)
    return Plan(
        machine=machine,
        names=names,
        tree=tree,
        needs=needs,
        timers=timers,
        signals=plan_signals(machine, tree),
        exits=_exits(machine, tree, remembered),
        remembered=remembered,
        suspendable=_suspendable(machine, timers),
    )


def _storage(values: int) -> str:
    return "uint8_t" if values < _BYTE_VALUES else "uint16_t"


def _remembered(machine: Machine, tree: Tree) -> dict[str, int]:
    slots: dict[str, int] = {}
    for history in machine.histories.values():
        if history.parent != ROOT:
            needed = tree.width[history.parent] if history.deep else 1
            slots[history.parent] = max(needed, slots.get(history.parent, 0))
    return slots


def _exits(machine: Machine, tree: Tree, remembered: Collection[str]) -> Exits:
    states = [state for state in machine.states.values() if state.name != ROOT]
    own = {state.name for state in states if state.exit or tree.has_own_slot(state)}
    return Exits(own, {outer for name in (*own, *remembered) for outer in machine.ancestors(name)})


def _suspendable(machine: Machine, timers: Timers) -> tuple[str, ...]:
    covered: set[str] = set()
    sources = set()
    for push in (t for t in machine.transitions if t.suspend):
        line = [push.source, *machine.ancestors(push.source)]
        covered.update(line[: line.index(domain(machine, push))])
        sources.add(push.source)
    return tuple(
        name
        for name in timers.by_state
        if name in covered or not sources.isdisjoint(machine.ancestors(name))
    )
