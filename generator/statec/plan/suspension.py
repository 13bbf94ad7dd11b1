"""What waits under a suspending push, and so needs room in each entry of the stack."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from statec.model.machine import Machine
from statec.plan.exits import Exits
from statec.plan.paths import surely_covered
from statec.plan.timers import TimerPlan


@dataclass(frozen=True, eq=False)
class Suspension:
    states: tuple[str, ...]  # those with timers or data that a `suspend` can cover
    sizes: Mapping[str, int]  # how much of each array of cells is saved
    fields: tuple[str, ...]  # the `timer:` fields that are saved
    copies_data: bool  # an entry holds the states' own data
    swapped: tuple[str, ...]  # states whose saved data the code of a suspended state can use
    phases: tuple[str, ...]  # in which some suspended state has actions
    coverable: frozenset[str]  # every state that a `suspend` can cover


def plan_suspension(machine: Machine, timers: TimerPlan, exits: Exits) -> Suspension:
    pushes = [t for t in machine.transitions if t.suspend]
    covered = {name for push in pushes for name in surely_covered(machine, push)}
    sources = {push.source for push in pushes}
    coverable = [
        state
        for state in (machine.inner_states if pushes else ())
        if state.name in covered or not sources.isdisjoint(machine.ancestors(state.name))
    ]
    phases = tuple(
        phase
        for phase in machine.covered_phases
        if any(phase in s.phases or machine.children_in_phase(s, phase) for s in coverable)
    )
    # In a load, `resume` actions and initial values may use the data around a suspended state.
    running = (
        s
        for s in coverable
        if machine.saving or s.name in exits.own or any(p in s.phases for p in phases)
    )
    seen = {name for state in running for name in machine.lineage(state.name)}
    with_data = [
        s.name for s in machine.inner_states if s.data or s.name in machine.timers_by_state
    ]
    swapped = tuple(name for name in with_data if name in seen)
    has_data = set(with_data)
    states = tuple(s.name for s in coverable if s.name in timers.by_state or s.name in has_data)
    waiting = [timer for name in states for timer in timers.by_state.get(name, ())]
    sizes: dict[str, int] = {}
    for cell in (cell for timer in waiting for cell in timer.cells):
        sizes[cell.array] = max(sizes.get(cell.array, 0), cell.index_ + 1)
    named = (timer.countdown for timer in waiting if isinstance(timer.countdown, str))
    copies_data = bool(swapped) or not has_data.isdisjoint(states)
    fields, names = tuple(dict.fromkeys(named)), frozenset(state.name for state in coverable)
    return Suspension(states, sizes, fields, copies_data, swapped, phases, names)
