"""Decides what a search may do to one machine or two, and what it compares between two.

Things are matched between versions by name. A tuple of numbers has one for each version.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import TypeVar

from statec.model.machine import ROOT, Clock
from statec.tools.diff.renames import find_renames
from statec.tools.harness.slots import Slot
from statec.tools.scenario.model import DEFAULT_DT
from statec.tools.search.arithmetic import Arithmetic, Number
from statec.tools.search.domains import (
    Domain,
    are_numbers,
    around_integers,
    around_reals,
    domain_for,
)
from statec.tools.search.input_readers import ANY_STEP, FRAME, find_readers
from statec.tools.search.lab import Version
from statec.tools.search.landmarks import Landmarks
from statec.tools.search.spec_code import DT, computes_with_dt

Numbers = tuple[int | None, ...]
_Key = TypeVar("_Key", bound=Hashable)


class Doing(IntEnum):
    """As ActionKind in c/problem.h."""

    START = 0
    SETTER = 1
    EVENT = 2
    FRAME = 3
    STOP = 4


@dataclass(frozen=True)
class Choice:
    """Something that the host decides, under the name that `ranges` has for it."""

    name: str
    domain: Domain


@dataclass(frozen=True)
class Input(Choice):
    fields: Numbers
    is_watched: bool
    starts_at_first: bool  # the first value is its default in every version


@dataclass(frozen=True)
class Action:
    doing: Doing
    numbers: Numbers
    name: str = ""
    parameters: tuple[Choice, ...] = ()


class Problem:
    """The versions must have the same clock."""

    def __init__(self, versions: Sequence[Version]) -> None:
        self.versions = versions
        self.subjects = [version.subject for version in versions]
        self.machines = [subject.machine for subject in self.subjects]
        self.clock = self.machines[0].clock
        self.short_frame = DEFAULT_DT[self.clock]
        self.tick = self.short_frame if self.clock is Clock.SECONDS else 1
        self.renames = find_renames(self.machines[0], self.machines[-1])
        self._readers = [find_readers(machine) for machine in self.machines]
        self._landmarks = Landmarks()
        for version, machine in zip(versions, self.machines, strict=True):
            self._landmarks.add(machine, version.outside)

    @cached_property
    def inputs(self) -> list[Input]:
        """Those that are varied."""
        given = {each.field for version in self.versions for each in version.given}
        names = ([f.name if f.group == "input" else "" for f in s.fields] for s in self.subjects)
        read = {name for each in self._readers for pairs in each.values() for name, _ in pairs}
        inputs = []
        for name, numbers in _matched(names).items():
            fields = [self.subjects[side].fields[n] for side, n in _present(numbers)]
            is_watched = any(field.has_setter for field in fields)
            slots = [field.slot for field in fields]
            is_free = given.isdisjoint([name, _base(name)]) and all(f.writable for f in fields)
            if name and is_free and are_numbers(slots) and (is_watched or _base(name) in read):
                inputs.append(self._input(name, numbers, slots, is_watched))
        return inputs

    @cached_property
    def calls(self) -> dict[str, Choice]:
        """One that returns nothing has no values."""
        calls = {}
        for name in _matched(subject.results for subject in self.subjects):
            slots = [slot for subject in self.subjects if (slot := subject.results.get(name))]
            calls[name] = Choice(name, self._domain(slots, [name], [name]) if slots else ())
        return calls

    @cached_property
    def actions(self) -> list[Action]:
        none = (None,) * len(self.versions)
        watched = (each for each in self.inputs if each.is_watched)
        events = _matched([(e.name, len(e.parameters)) for e in m.events] for m in self.machines)
        return [
            Action(Doing.START, none),
            *(Action(Doing.SETTER, each.fields, each.name, (each,)) for each in watched),
            *(self._event(name, numbers) for (name, _), numbers in events.items()),
            Action(Doing.FRAME, none, FRAME),
            Action(Doing.STOP, none),
        ]

    def readers(self, action: Action) -> Iterator[tuple[int, int, int]]:
        """The numbers of an input, a version, and a state in which the action reads the input."""
        steps = [ANY_STEP, *([action.name] if action.doing in (Doing.EVENT, Doing.FRAME) else [])]
        for index, each in enumerate(self.inputs):
            if each.is_watched:
                yield from [(index, 0, 0)] if action.doing is not Doing.SETTER else []
                continue
            for side, readers in enumerate(self._readers):
                states = (s for step in steps for n, s in readers[step] if n == _base(each.name))
                yield from ((index, side, self._state_numbers[side][state]) for state in states)

    @cached_property
    def frames(self) -> Domain:
        """Lengths to try in every state, for a machine that keeps time by itself."""
        if not any(map(computes_with_dt, self.machines)):
            return ()
        return (self.short_frame, *self.times_near(DT))

    def times_near(self, name: str | None) -> Domain:
        """The times that matter to `dt`, or to a named timer."""
        around = around_reals if self.clock is Clock.SECONDS else around_integers
        times = around(self._landmarks.of([name] if name else []))
        return tuple(sorted(time for time in times if 0 < time < 2**32))

    @cached_property
    def states(self) -> dict[str, Numbers]:
        """Those to compare, by their new names. An outer state of one version alone is only a way
        to group others."""
        old, *rest = (subject.states for subject in self.subjects)
        states = _matched([[self.renames.get(name, name) for name in old], *rest])

        def is_leaf(side: int, number: int) -> bool:
            return not self.machines[side].states[self.subjects[side].states[number]].children

        return {
            name: numbers
            for name, numbers in states.items()
            if name != ROOT and (None not in numbers or is_leaf(*next(_present(numbers))))
        }

    @cached_property
    def flags(self) -> dict[str, Numbers]:
        return _matched(machine.show_flags for machine in self.machines)

    @cached_property
    def data(self) -> dict[str, Numbers]:
        """The data fields that every version has."""
        names = ([f.name if f.group == "data" else "" for f in s.fields] for s in self.subjects)
        return {name: ns for name, ns in _matched(names).items() if name and None not in ns}

    @cached_property
    def _state_numbers(self) -> list[Mapping[str, int]]:
        return [{name: n for n, name in enumerate(subject.states)} for subject in self.subjects]

    def _input(self, name: str, fields: Numbers, slots: list[Slot], is_watched: bool) -> Input:
        base = _base(name)
        defaults = [
            Arithmetic(machine, version.outside).initial(variable)
            for machine, version in zip(self.machines, self.versions, strict=True)
            for variable in machine.inputs
            if variable.name == base
        ]
        domain = self._domain(slots, [base], [base], defaults[-1] or 0)
        first = domain[0]
        is_default = isinstance(first, int | float) and all(
            default is not None and type(first)(default) == first for default in defaults
        )
        return Input(name, domain, fields, is_watched, is_default)

    def _event(self, name: str, numbers: Numbers) -> Action:
        lists = [self.machines[side].events[n].parameters for side, n in _present(numbers)]
        choices = []
        for index, parameters in enumerate(zip(*lists, strict=True)):
            slots = [self.subjects[side].parameters[name][index] for side, _ in _present(numbers)]
            plain = [parameter.name for parameter in parameters]
            full = [f"{name}.{each}" for each in plain]
            choices.append(Choice(full[-1], self._domain(slots, plain, full)))
        return Action(Doing.EVENT, numbers, name, tuple(choices))

    def _domain(
        self, slots: list[Slot], names: list[str], subjects: list[str], default: Number = 0
    ) -> Domain:
        ranges = [r for m in self.machines for r in m.ranges if r.subject in subjects]
        named = [number for version in self.versions for number in version.outside.values()]
        return domain_for(slots, self._landmarks.of(names), ranges, default, named)


def _base(field: str) -> str:
    return field.partition("[")[0].partition(".")[0]


def _matched(versions: Iterable[Iterable[_Key]]) -> dict[_Key, Numbers]:
    places = [{key: number for number, key in enumerate(keys)} for keys in versions]
    return {key: tuple(each.get(key) for each in places) for place in places for key in place}


def _present(numbers: Numbers) -> Iterator[tuple[int, int]]:
    return ((side, number) for side, number in enumerate(numbers) if number is not None)
