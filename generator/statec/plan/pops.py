"""The paths of the pops among nested states, where the spec's pushes leave few possibilities."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from statec.model.machine import ROOT, Effect, Machine, Transition
from statec.plan.paths import outer_limit, surely_covered
from statec.plan.tree import Tree

_MOST_TARGETS = 8  # with more, finding the path at run time takes less code


class Uncovered(NamedTuple):
    state: str
    resumes: bool


@dataclass(frozen=True, eq=False)
class KnownPops:
    domain: str  # of every pop
    paths: Mapping[str, Sequence[Uncovered]]  # by the innermost state that was covered


def plan_pops(machine: Machine, tree: Tree) -> KnownPops | None:
    """None if a pop must find its path at run time, or if there is nothing to find."""
    pops = [t for t in machine.transitions if t.effect is Effect.POP]
    # A save of an earlier spec can put any state on the stack.
    if not pops or not tree.nested or machine.saving:
        return None
    entries = {
        (leaf, _outermost_suspended(machine, push, leaf))
        for push in machine.transitions
        if push.effect is Effect.PUSH
        for leaf in tree.leaves[push.source]
    }
    suspended = dict(entries)
    if len(suspended) != len(entries) or len(entries) > _MOST_TARGETS:
        return None

    domains = set()
    for leaf, outermost in entries:
        around = [*machine.ancestors(leaf if outermost is None else outermost)]
        for pop in pops:
            kept = machine.lineage(outer_limit(machine, pop))
            domains.add(next((name for name in around if name in kept), ROOT))
    if len(domains) != 1:
        return None

    (domain,) = domains
    paths = {}
    for leaf in (name for name in machine.states if name in suspended):
        line = machine.lineage(leaf, below=domain)
        outermost = suspended[leaf]
        resumed = 0 if outermost is None else line.index(outermost) + 1
        paths[leaf] = [Uncovered(name, place < resumed) for place, name in enumerate(line)][::-1]
    return KnownPops(domain, paths)


def _outermost_suspended(machine: Machine, push: Transition, leaf: str) -> str | None:
    if not push.suspend:
        return None
    return (surely_covered(machine, push) or machine.lineage(leaf, below=push.source))[-1]
