"""Finds the states that only changed their names, by what they hold and what leads to them.

A wrong guess hides nothing: a pair is still compared fact by fact.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable

from statec.model.machine import Machine
from statec.tools.diff.facts import Describer
from statec.tools.diff.pairing import pair_up

_LEAST_LIKENESS = 0.6
_UNKNOWN = "?"


def find_renames(old: Machine, new: Machine) -> dict[str, str]:
    """Old names to new ones."""
    gone = [name for name in all_names(old) if not has_name(new, name)]
    come = [name for name in all_names(new) if not has_name(old, name)]
    if not gone or not come:
        return {}
    return pair_up(_traits(old, gone), _traits(new, come), _LEAST_LIKENESS)


def all_names(machine: Machine) -> list[str]:
    return [*machine.states, *machine.histories]


def has_name(machine: Machine, name: str) -> bool:
    return name in machine.states or name in machine.histories


def _traits(machine: Machine, names: Collection[str]) -> dict[str, set[Hashable]]:
    """Any of `names` may have been renamed, so traits spell them all as `?`."""
    traits: dict[str, set[Hashable]] = {name: set() for name in names}
    describer = Describer(machine, lambda name: _UNKNOWN if name in traits else name)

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
