"""The shape of the state tree, and where each state is kept while it is active.

States are numbered in preorder, so a state and all inside it are one range. Each region keeps its
innermost active state in one slot. A first region uses the slot of its parent, and regions that
are never active together share slots.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from statec.model.machine import ROOT, Machine, State


@dataclass(frozen=True, eq=False)
class Tree:
    nested: bool
    has_regions: bool
    resting: tuple[str, ...]  # the top-level final states
    last_inside: Mapping[str, str]
    leaves: Mapping[str, tuple[str, ...]]  # in all of a state's regions
    slot_leaves: Mapping[str, tuple[str, ...]]  # those that its own slot can hold
    slot: Mapping[str, int]
    width: Mapping[str, int]  # how many slots, from its own, a state and its content need
    region: Mapping[str, str]  # the innermost region around it or itself, else ROOT

    def has_own_slot(self, state: State) -> bool:
        """True for each region but the first."""
        return state.parent is not None and self.slot[state.name] != self.slot[state.parent]


def plan_tree(machine: Machine) -> Tree:
    states = machine.states
    last_inside: dict[str, str] = {}
    leaves: dict[str, tuple[str, ...]] = {}
    slot_leaves: dict[str, tuple[str, ...]] = {}
    for name, state in reversed(list(states.items())):
        children = state.children
        same_slot = children[:1] if state.has_regions else children
        last_inside[name] = last_inside[children[-1]] if children else name
        leaves[name] = tuple(leaf for child in children for leaf in leaves[child]) or (name,)
        slot_leaves[name] = tuple(x for child in same_slot for x in slot_leaves[child]) or (name,)

    region = {ROOT: ROOT}
    for state in states.values():
        for child in state.children:
            region[child] = child if state.has_regions else region[state.name]

    slot, width = share_places(machine, lambda state: 0 if state.children else 1)
    return Tree(
        nested=any(state.children for state in machine.inner_states),
        has_regions=any(state.has_regions for state in states.values()),
        resting=tuple(state.name for state in machine.inner_states if state.is_resting),
        last_inside=last_inside,
        leaves=leaves,
        slot_leaves=slot_leaves,
        slot=slot,
        width=width,
        region=region,
    )


def share_places(
    machine: Machine, own: Callable[[State], int]
) -> tuple[dict[str, int], dict[str, int]]:
    """Gives each state `own(state)` places in an array, shared by states never active together.

    Returns each state's first place, and how many it needs with its content.
    """
    width: dict[str, int] = {}
    for state in reversed(list(machine.states.values())):
        inner = [width[child] for child in state.children]
        width[state.name] = own(state) + (
            sum(inner) if state.has_regions else max(inner, default=0)
        )

    first = {ROOT: 0}
    for state in machine.states.values():
        free = first[state.name] + own(state)
        for child in state.children:
            first[child] = free
            if state.has_regions:
                free += width[child]
    return first, width
