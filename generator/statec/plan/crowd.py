"""How `update_all` groups a batch of machines by their state."""

from __future__ import annotations

from dataclasses import dataclass

from statec.model.machine import ROOT, Machine
from statec.plan.needs import Needs
from statec.plan.tree import Tree

_PACKED_GROUPS = 8  # one for each byte of a 64-bit register
_PACKED_BATCH = 255  # so that a count fits in one byte
_MOST_LINKED_GROUPS = 128
_LINKED_BATCH = 1024


@dataclass(frozen=True, eq=False)
class Crowd:
    is_packed: bool  # each group is an array of indexes; otherwise it is a linked list
    groups: int  # a machine's group is its state modulo this
    batch_size: int
    # Each state gets a copy of the frame, from which the C compiler drops the `switch`.
    has_loop_per_state: bool


def plan_crowd(machine: Machine, tree: Tree, needs: Needs) -> Crowd:
    numbers = {name: number for number, name in enumerate(machine.states)}
    leaves = tree.slot_leaves[ROOT]
    if len({numbers[leaf] % _PACKED_GROUPS for leaf in leaves}) < len(leaves):
        groups = min(len(machine.states), _MOST_LINKED_GROUPS)
        return Crowd(False, groups, _LINKED_BATCH, has_loop_per_state=False)
    return Crowd(True, _PACKED_GROUPS, _PACKED_BATCH, not needs.settles and not tree.has_regions)
