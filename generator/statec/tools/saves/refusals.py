"""Which saves of an old version a new one would refuse, or load into another state by mistake."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from statec.model.machine import ROOT, Machine, Storage
from statec.plan.plan import Plan
from statec.plan.saves import Saves, state_key, word_key
from statec.syntax.problems import counted
from statec.tools.saves.successors import Found, Successors


class Refusal(NamedTuple):
    result: str  # of `load`, without STATEC_LOAD_; empty if there is no `load`
    saves: str  # which ones
    help: str


class Namesake(NamedTuple):
    """A state that is gone, whose saves go to another that only has the same name."""

    state: str
    successor: str
    help: str


def refusals(old: Plan, new: Plan) -> Iterator[Refusal]:
    """The saves that `new` refuses. It judges by structure, so some may never occur in a run."""
    return (each for each in _findings(old, new, "", set()) if isinstance(each, Refusal))


def namesakes(old: Plan, new: Plan) -> Iterator[Namesake]:
    return (each for each in _findings(old, new, "", set()) if isinstance(each, Namesake))


def _findings(
    old: Plan, new: Plan, child: str, seen: set[tuple[Plan, Plan]]
) -> Iterator[Refusal | Namesake]:
    """`child` is a path such as `gun.`. A pair of versions is reported where it first stands."""
    if not old.saves or (old, new) in seen:
        return
    seen.add((old, new))
    where = f" in {new.machine.stem}'s spec" if child else ""
    if not new.saves:
        yield Refusal("", "every save", "keep `save: true`")
    elif old.saves.machine_keys[0] not in new.saves.machine_keys:
        rule = f"`migrate: {{{old.names.type}: {new.names.type}}}`"
        yield Refusal("OTHER_MACHINE", "every save", f"write {rule}{where}")
    else:
        found = _successors(old.machine, new.machine)
        successors = {name: each.state for name, each in found.items()}
        yield from _namesakes(old.machine, new.machine, found, child, where)
        for leaf in (leaf for leaf in old.tree.leaves[ROOT] if successors[leaf] is None):
            help = f"name its successor{where}: `migrate: {{{leaf}: STATE}}`"
            yield Refusal("LOST_STATE", f"a save in {child}{leaf}", help)
        for first, second in _clashes(old, new.machine, successors):
            help = f"{successors[first]} and {successors[second]} cannot be active together"
            yield Refusal("LOST_STATE", f"a save in both {child}{first} and {child}{second}", help)
        yield from _lack_of_room(old, new, old.saves, new.saves, child)
        for field in new.saves.children:
            named = (old.saves.fields[ROOT].get(key.name) for key in field.keys)
            if (before := next(filter(None, named), None)) and before.storage is Storage.CHILD:
                was, now = before.variable.name, field.variable.name
                yield from _findings(old.children[was], new.children[now], f"{child}{was}.", seen)


def _successors(old: Machine, new: Machine) -> dict[str, Found]:
    successors, found = Successors(new), {ROOT: Found()}
    for state in old.inner_states:
        keys = state_key(state).value, word_key(state.path[-1]).value
        found[state.name] = successors.inside(found[state.parent or ROOT], *keys)
    return found


def _namesakes(
    old: Machine, new: Machine, found: Mapping[str, Found], child: str, where: str
) -> Iterator[Namesake]:
    """A state that has only moved is the one claimant of its successor."""
    claimants = Counter(each.state for each in found.values())
    for name, each in found.items():
        if each.state and each.is_by_tail and claimants[each.state] > 1:
            was, now = ".".join(old.states[name].path), ".".join(new.states[each.state].path)
            help = f"to choose its successor, write `migrate: {{{was}: STATE}}`{where}"
            yield Namesake(child + was, child + now, help)


def _clashes(
    old: Plan, new: Machine, successors: Mapping[str, str | None]
) -> Iterator[tuple[str, str]]:
    """For each two regions, one pair of leaves whose successors exclude each other."""
    for parallel in (state for state in old.machine.states.values() if state.has_regions):
        # By a new state: the children that earlier regions lead to, each with a region and a leaf.
        ways: dict[str, dict[str, tuple[str, str]]] = {}
        for region in parallel.children:
            steps = [
                (outer, inner, leaf)
                for leaf in old.tree.leaves[region]
                for inner, outer in pairwise(new.lineage(successors[leaf] or ROOT))
                if not new.states[outer].has_regions
            ]
            pairs: dict[str, tuple[str, str]] = {}
            for outer, inner, leaf in steps:
                others = (way for child, way in ways.get(outer, {}).items() if child != inner)
                if other := next(others, None):
                    pairs.setdefault(other[0], (other[1], leaf))
            yield from pairs.values()
            for outer, inner, leaf in steps:
                ways.setdefault(outer, {}).setdefault(inner, (region, leaf))


def _lack_of_room(old: Plan, new: Plan, was: Saves, now: Saves, child: str) -> Iterator[Refusal]:
    where = f" in {child[:-1]}" if child else ""
    if new.needs.stack < old.needs.stack:
        saves = f"a save with more than {counted(new.needs.stack, 'covered state')}{where}"
        help = f"keep `stack: {old.needs.stack}`" if new.needs.stack else "keep a `push` or a `pop`"
        yield Refusal("NO_ROOM", saves, help)
    # Between steps, an event waits only if it is deferred, or after a fault of the stack.
    waiting = {e.keys[0] for e in was.events if e.signal.is_deferred or old.needs.stack}
    known = {key for event in now.events if event.parameters is not None for key in event.keys}
    if new.needs.queue < old.needs.queue and waiting & known:
        saves = f"a save with more than {counted(new.needs.queue, 'waiting event')}{where}"
        yield Refusal("NO_ROOM", saves, f"write `queue: {old.needs.queue}`")
