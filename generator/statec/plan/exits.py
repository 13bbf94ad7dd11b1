"""Which states have work to do when they exit."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from statec.model.machine import ROOT, Machine
from statec.plan.tree import Tree


@dataclass(frozen=True, eq=False)
class Exits:
    own: Collection[str]  # states with `exit` actions, or with a slot to give back
    remembered: Mapping[str, int]  # states with a history, and how many slots each must save
    inside: Collection[str]  # states that hold one of either kind


def plan_exits(machine: Machine, tree: Tree) -> Exits:
    own = {state.name for state in machine.inner_states if state.exit or tree.has_own_slot(state)}
    remembered = _remembered(machine, tree)
    inside = {outer for name in (*own, *remembered) for outer in machine.ancestors(name)}
    return Exits(own, remembered, inside)


def _remembered(machine: Machine, tree: Tree) -> dict[str, int]:
    slots: dict[str, int] = {}
    for history in machine.histories.values():
        if history.parent != ROOT:
            needed = tree.width[history.parent] if history.deep else 1
            slots[history.parent] = max(needed, slots.get(history.parent, 0))
    return slots
