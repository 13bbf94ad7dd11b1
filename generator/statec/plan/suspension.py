"""Which timers wait under a suspending push, and so need room in each entry of the stack."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from statec.model.machine import Machine
from statec.plan.paths import surely_covered
from statec.plan.timers import TimerPlan


@dataclass(frozen=True, eq=False)
class Suspension:
    states: tuple[str, ...]  # those with timers that a `suspend` can cover
    sizes: Mapping[str, int]  # how much of each array of cells is saved
    fields: tuple[str, ...]  # the named timers that are saved


def plan_suspension(machine: Machine, timers: TimerPlan) -> Suspension:
    pushes = [t for t in machine.transitions if t.suspend]
    covered = {name for push in pushes for name in surely_covered(machine, push)}
    sources = {push.source for push in pushes}
    states = tuple(
        name
        for name in timers.by_state
        if name in covered or not sources.isdisjoint(machine.ancestors(name))
    )
    waiting = [timer for name in states for timer in timers.by_state[name]]
    sizes: dict[str, int] = {}
    for cell in (cell for timer in waiting for cell in timer.cells):
        sizes[cell.array] = max(sizes.get(cell.array, 0), cell.index_ + 1)
    named = (timer.countdown for timer in waiting if isinstance(timer.countdown, str))
    return Suspension(states, sizes, tuple(dict.fromkeys(named)))
