"""The events that one function handles together, by state and then by event.

One function lets the C compiler share code between events. An event that has parameters, or that
a state defers, keeps a function of its own. So does every event of a machine with regions, or
with too many states for one function.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from statec.model.machine import Machine, Trigger
from statec.plan.entries import MOST_STATES_TO_FOLD
from statec.plan.moves import Move
from statec.plan.needs import may_use_macro
from statec.plan.signals import Signal
from statec.plan.tree import Tree

# A parent of so few innermost states has its transitions in the case of each, which saves a second
# `switch`. Any other has a function, so that an edit to one of them changes one place.
_FEW_LEAVES = 2

_Numbers = tuple[int, ...]  # of transitions


class Reaction(NamedTuple):
    """What some events do in a state."""

    events: tuple[str, ...]
    moves: Sequence[Sequence[Move]]  # its own, then those of the parents that have no function


@dataclass(frozen=True, eq=False)
class Reactions:
    events: Mapping[str, Signal]
    by_state: Mapping[str, Sequence[Reaction]]
    asked_next: Mapping[str, str]  # the parent whose reactions are tried if a state's do not apply
    cases: Sequence[Sequence[str]]  # the innermost states that react, with those alike together

    def count_moves(self) -> tuple[int, int]:
        """As they are written, and with each parent's function copied to its callers."""
        own = {
            name: sum(len(move.branches) for each in all_ for moves in each.moves for move in moves)
            for name, all_ in self.by_state.items()
        }

        def with_parents(name: str) -> int:
            parent = self.asked_next.get(name)
            return own.get(name, 0) + (0 if parent is None else with_parents(parent))

        written = sum(own[name] for name in own.keys() & self.asked_next.values())
        written += sum(own.get(leaves[0], 0) for leaves in self.cases)
        return written, sum(with_parents(leaves[0]) for leaves in self.cases)


def plan_reactions(machine: Machine, tree: Tree, signals: Sequence[Signal]) -> Reactions:
    public = signals[: len(machine.events)]
    events = {s.subject: s for s in public if not s.parameters and not s.is_deferred}
    if tree.has_regions or len(events) < 2 or len(machine.states) > MOST_STATES_TO_FOLD:
        return Reactions({}, {}, {}, ())

    awake = [name for name, state in machine.states.items() if not state.is_resting]
    places = {name: place for place, name in enumerate(awake)}
    owners = {name: _owners(machine, tree, name) for name in awake}
    found: dict[str, dict[_Numbers, Reaction]] = defaultdict(dict)
    for event, signal in events.items():
        heard: dict[str, list[Sequence[Move]]] = defaultdict(list)
        for name in sorted(signal.choices, key=places.__getitem__, reverse=True):
            for owner in owners[name]:
                heard[owner].append(signal.choices[name].moves)
        for name, moves in heard.items():
            numbers = tuple(move.transition.number for own in moves for move in own)
            earlier = found[name].get(numbers, Reaction((), moves))
            found[name][numbers] = earlier._replace(events=(*earlier.events, event))

    asked_next: dict[str, str] = {}
    cases: dict[Hashable, list[str]] = defaultdict(list)
    for name in awake:
        if (parent := next((s for s in machine.ancestors(name) if s in found), None)) is not None:
            asked_next[name] = parent
        if not machine.states[name].children and (name in found or name in asked_next):
            own = tuple((numbers, each.events) for numbers, each in found.get(name, {}).items())
            cases[own, parent].append(name)
    by_state = {name: [*found[name].values()] for name in awake if name in found}
    return Reactions(events, by_state, asked_next, [*cases.values()])


def _owners(machine: Machine, tree: Tree, name: str) -> Sequence[str]:
    """Where a state's transitions are written: with each innermost state, or once, as its own."""
    leaves = tree.leaves[name]
    if len(leaves) > _FEW_LEAVES:
        return [name]
    # A macro must not be copied. Parents of the same leaves go together, which keeps their order.
    parents = {s for leaf in leaves for s in machine.ancestors(leaf) if tree.leaves[s] == leaves}
    code = (
        snippet
        for parent in (parents if leaves[1:] else ())
        for t in machine.states[parent].transitions
        if t.trigger is Trigger.ON
        for snippet in (t.guard, *t.actions)
        if snippet
    )
    has_macro = any(may_use_macro(node) for snippet in code for node in snippet.walk())
    return [name] if has_macro else leaves
