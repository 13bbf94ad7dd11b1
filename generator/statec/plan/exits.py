"""Which states have work to do when they exit."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from statec.model.machine import FRAME_TRIGGERS, ROOT, Effect, Machine, Transition
from statec.plan.paths import Do, Operation, comes_to_rest, domain, exit_path
from statec.plan.tree import Tree
from statec.syntax.c_ast import TimerQuery


@dataclass(frozen=True, eq=False)
class Exits:
    own: Collection[str]  # states with `exit` actions, children to stop, or a slot to clear
    stop_timers: Collection[str]  # also in `own`: a `do` after their exit asks about their timers
    remembered: Mapping[str, int]  # states with a history, and how many slots each must save
    unwound: Collection[str]  # remembered states that also record it when they are unwound
    inside: Collection[str]  # states that hold one that is in `own` or `unwound`

    def needed(self, path: Iterable[Operation]) -> list[Operation]:
        """An exit path without the operations that have nothing to do."""
        busy = {Do.REMEMBER: self.remembered, Do.UNWIND: self.inside, Do.EXIT: self.own}
        return [operation for operation in path if operation.state in busy[operation.do]]

    def whole(self, state: str) -> list[Operation]:
        """Exits a state and its content, as its parent unwinds."""
        remember = [Do.REMEMBER] if state in self.unwound else []
        return self.needed(Operation(do, state) for do in (*remember, Do.UNWIND, Do.EXIT))


def plan_exits(machine: Machine, tree: Tree) -> Exits:
    own = {
        state.name
        for state in machine.inner_states
        if state.exit or state.run or tree.has_own_slot(state)
    }
    late = (t for t in machine.transitions if machine.timers and _acts_after_exits(t, tree))
    nodes = (node for t in late for action in t.actions for node in action.walk())
    stop_timers = {node.owner for node in nodes if isinstance(node, TimerQuery)} - {ROOT}
    own |= stop_timers
    remembered = _remembered(machine, tree)
    left = _left_for_a_while(machine) if remembered else set()
    unwound = {name for name in remembered if not left.isdisjoint(machine.ancestors(name))}
    inside = {outer for name in (*own, *unwound) for outer in machine.ancestors(name)}
    return Exits(own, stop_timers, remembered, unwound, inside)


def _acts_after_exits(t: Transition, tree: Tree) -> bool:
    """Whether `do` can run after its state exits. Another region's move can cause that too."""
    return t.effect is not Effect.STAY or (tree.has_regions and t.trigger not in FRAME_TRIGGERS)


def _left_for_a_while(machine: Machine) -> set[str]:
    """The states whose descendants a move can exit, and a later move can enter again."""
    if any(t.effect in (Effect.PUSH, Effect.POP) for t in machine.transitions):
        return {ROOT}  # a pop finds its path at run time
    moves = (t for t in machine.transitions if t.targets and not comes_to_rest(machine, t))
    paths = (exit_path(machine, move, domain(machine, move)) for move in moves)
    return {each.state for path in paths for each in path if each.do is Do.UNWIND}


def _remembered(machine: Machine, tree: Tree) -> dict[str, int]:
    slots: dict[str, int] = {}
    for history in machine.histories.values():
        if history.parent != ROOT:
            needed = tree.width[history.parent] if history.deep else 1
            slots[history.parent] = max(needed, slots.get(history.parent, 0))
    return slots
