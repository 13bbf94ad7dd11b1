"""Pairs the states of two versions by path, by name, or by what they hold and what leads to them.

A wrong guess hides nothing: a pair is still compared fact by fact.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping

from statec.model.machine import Machine, StatePath
from statec.tools.diff.facts import Describer
from statec.tools.diff.pairing import pair_up

_LEAST_LIKENESS = 0.6
_UNKNOWN = "?"


def find_renames(old: Machine, new: Machine) -> dict[str, str]:
    """Old names to new ones. A name also changes when another state comes to share it."""
    was, now = paths(old), paths(new)
    at = {path: name for name, path in now.items()}
    pairs = {name: at[path] for name, path in was.items() if path in at}
    free = set(now) - set(pairs.values())
    pairs |= {name: name for name in was if name not in pairs and name in free}
    free -= set(pairs.values())
    gone, come = [name for name in was if name not in pairs], [name for name in now if name in free]
    if gone and come:
        guesses = pair_up(_traits(old, gone, pairs), _traits(new, come, {}), _LEAST_LIKENESS)
        for name in gone:  # parents first, since `Ground.Idle` follows a renamed `Ground`
            parent = pairs.get(next(old.ancestors(name)))
            namesake = None if parent is None else at.get((*now[parent], was[name][-1]))
            if found := next(
                (each for each in (namesake, guesses.get(name)) if each in free), None
            ):
                pairs[name] = found
                free.remove(found)
    return {name: to for name, to in pairs.items() if name != to}


def displaced(old: Machine, renames: Mapping[str, str]) -> dict[str, str]:
    """A key for each removed state whose name another state has taken over."""
    taken = (name for name in renames.values() if has_name(old, name) and name not in renames)
    return {name: f"removed-{name}" for name in taken}


def paths(machine: Machine) -> dict[str, StatePath]:
    """The paths of the states, in preorder, and then of the histories."""
    states = {name: state.path for name, state in machine.states.items()}
    return states | {name: history.path for name, history in machine.histories.items()}


def has_name(machine: Machine, name: str) -> bool:
    return name in machine.states or name in machine.histories


def _traits(
    machine: Machine, names: Collection[str], known: Mapping[str, str]
) -> dict[str, set[Hashable]]:
    """What identifies each of these states. Any may be renamed, so traits spell them all `?`."""
    traits: dict[str, set[Hashable]] = {name: set() for name in names}
    describer = Describer(
        machine, lambda name: _UNKNOWN if name in traits else known.get(name, name)
    )

    def add(name: str, *trait: Hashable) -> None:
        if name in traits:
            traits[name].add((name in machine.histories, *trait))

    for name in names:
        for key, fact in describer.state(name).items():
            add(name, key, fact.value)
    for name, history in machine.histories.items():
        add(name, "inside", describer.rename(history.parent))
    for state in machine.states.values():
        outer = describer.rename(state.name)
        for place, child in enumerate(state.children):
            add(child, "inside", outer, place)
            add(state.name, "holds", describer.rename(child))
        for target in state.initial.targets if state.initial else ():
            add(target, "initial of", outer)
    for t in machine.transitions:
        facts = describer.transition(t)
        trigger = facts["trigger"].value
        for key, fact in facts.items():
            add(t.source, "leaves", trigger, key, fact.value)
        for target in t.targets:
            add(target, "reached", describer.rename(t.source), trigger)
    return traits
