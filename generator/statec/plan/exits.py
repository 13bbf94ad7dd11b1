"""Which states have work to do when they exit."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from statec.model.machine import ROOT, Effect, Machine
from statec.plan.paths import Do, comes_to_rest, exit_path
from statec.plan.tree import Tree


@dataclass(frozen=True, eq=False)
class Exits:
    own: Collection[str]  # states with `exit` actions, or with a slot to give back
    remembered: Mapping[str, int]  # states with a history, and how many slots each must save
    unwound: Collection[str]  # those of them whose history an unwinding must record
    inside: Collection[str]  # states that hold one that is in `own` or `unwound`


def plan_exits(machine: Machine, tree: Tree) -> Exits:
    own = {state.name for state in machine.inner_states if state.exit or tree.has_own_slot(state)}
    remembered = _remembered(machine, tree)
    left = _left_for_a_while(machine) if remembered else set()
    unwound = {name for name in remembered if not left.isdisjoint(machine.ancestors(name))}
    inside = {outer for name in (*own, *unwound) for outer in machine.ancestors(name)}
    return Exits(own, remembered, unwound, inside)


def _left_for_a_while(machine: Machine) -> set[str]:
    """The states whose content is unwound while the machine goes on, so that it may come back."""
    if any(t.effect in (Effect.PUSH, Effect.POP) for t in machine.transitions):
        return {ROOT}  # a pop finds its path at run time
    moves = (t for t in machine.transitions if t.targets and not comes_to_rest(machine, t))
    paths = (exit_path(machine, move) for move in moves)
    return {step.name for path in paths for step in path if step.do is Do.UNWIND}


def _remembered(machine: Machine, tree: Tree) -> dict[str, int]:
    slots: dict[str, int] = {}
    for history in machine.histories.values():
        if history.parent != ROOT:
            needed = tree.width[history.parent] if history.deep else 1
            slots[history.parent] = max(needed, slots.get(history.parent, 0))
    return slots
