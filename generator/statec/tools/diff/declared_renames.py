"""Finds the events, fields and calls that only changed their names.

One counts as renamed if exactly one new name is declared the same way and used in the same places.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping
from typing import NamedTuple

from statec.model.machine import Machine
from statec.tools.diff.facts import Describer
from statec.tools.diff.meaning import event_key, meaning, variable_key


class Renamed(NamedTuple):
    noun: str
    old: str
    new: str

    @property
    def keys(self) -> tuple[str, str]:
        return _key(self.noun, self.old), _key(self.noun, self.new)


class _Declared(NamedTuple):
    noun: str
    name: str
    shape: Hashable


def find_declared_renames(old: Machine, new: Machine, states: Mapping[str, str]) -> list[Renamed]:
    """The renamed events, fields and calls. `states` has the new names of renamed states."""
    was, now = _declared(old), _declared(new)
    gone = {key: each for key, each in was.items() if key not in now}
    come = {key: each for key, each in now.items() if key not in was}
    if not gone or not come:
        return []
    before, after = _by_likeness(old, gone, states), _by_likeness(new, come, {})
    return [
        Renamed(group[0].noun, group[0].name, after[likeness][0].name)
        for likeness, group in before.items()
        if len(group) == len(after.get(likeness, ())) == 1
    ]


def _key(noun: str, name: str) -> str:
    return event_key(name) if noun.endswith("event") else variable_key(name)


def _declared(machine: Machine) -> dict[str, _Declared]:
    found = [
        _Declared(noun, each.name, meaning((each.type, each.initial)))
        for noun, variables in (("input", machine.inputs), ("data field", machine.data))
        for each in variables
    ]
    events = ("event", machine.events), ("internal event", machine.internal)
    found += [
        _Declared(noun, each.name, meaning((each.result, each.parameters)))
        for noun, signatures in (*events, ("call", machine.calls))
        for each in signatures
    ]
    return {_key(each.noun, each.name): each for each in found}


def _by_likeness(
    machine: Machine, declared: Mapping[str, _Declared], states: Mapping[str, str]
) -> dict[Hashable, list[_Declared]]:
    """Groups names by their declaration and uses. An unused name is in no group."""
    places = defaultdict(set)
    for key, place in _uses(machine, declared, states):
        places[key].add(place)
    groups: dict[Hashable, list[_Declared]] = defaultdict(list)
    for key, used in places.items():
        each = declared[key]
        groups[each.noun, each.shape, frozenset(used)].append(each)
    return groups


def _uses(
    machine: Machine, keys: Collection[str], states: Mapping[str, str]
) -> Iterator[tuple[str, Hashable]]:
    """Each use of a key, with its place: a function, a state, or a transition's ends."""
    met: list[str] = []

    def noting(key: str) -> str:
        met.append(key)
        return key

    def taken(*names: str) -> Iterator[tuple[str, Hashable]]:
        place = tuple(states.get(name, name) for name in names)
        yield from ((key, place) for key in met if key in keys)
        met.clear()

    describer = Describer(machine, noting)
    for name, function in machine.functions.items():
        describer.actions(function.body)
        yield from taken(f"{name}()")
    for name in machine.states:
        describer.state(name)
        yield from taken(name)
    for t in machine.transitions:
        describer.transition(t)
        yield from taken(t.source, f"{t.trigger.value} {t.effect.value}", *t.targets)
