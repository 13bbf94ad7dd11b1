"""Decides what a search may do to one machine or two, and what it compares between two.

Things are matched between versions by name. A tuple of numbers has one for each version.
"""

from __future__ import annotations

import copy
import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import TypeVar

from statec.model.c_types import core_words
from statec.model.machine import ROOT, Goal, State
from statec.tools.diff.renames import find_renames
from statec.tools.family import by_path
from statec.tools.harness.subject import Subject
from statec.tools.harness.value_types import Kind, ValueType
from statec.tools.search.arithmetic import Number
from statec.tools.search.boundaries import Boundaries
from statec.tools.search.build import Version
from statec.tools.search.domains import (
    SHORT_RANGE,
    WHOLE_RANGE,
    Domain,
    are_numbers,
    domain_for,
    is_complete,
    whole_limits,
)
from statec.tools.search.input_readers import ANY_STEP, FRAME, OTHER_STEP, find_readers, phase_step
from statec.tools.search.phases import phases_needing_pointers
from statec.tools.search.solving import derived_values
from statec.tools.search.terms import comparisons_of
from statec.tools.search.timing import Timing
from statec.tools.spec_code import DT, root_of

Numbers = tuple[int | None, ...]
_Key = TypeVar("_Key", bound=Hashable)
_MOST_COMBINATIONS = 20_000  # of one step's values, for long ranges to be tried in full
_MOST_WIDENED = 2**25  # the same, for a second search with every value of the narrow types


class ActionKind(IntEnum):
    """As ActionKind in c/problem.h."""

    START = 0
    SETTER = 1
    EVENT = 2
    FRAME = 3
    STOP = 4
    PHASE = 5


@dataclass(frozen=True)
class HostValue:
    """Something that the host decides, under the name that `ranges` has for it."""

    name: str
    domain: Domain
    _: KW_ONLY
    is_complete: bool = True  # the domain has every value that its type or its range allows
    has_range: bool = False
    enumerators: Mapping[Number, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Input(HostValue):
    fields: Numbers
    is_watched: bool
    starts_at_first: bool  # the first value is its default in every version
    starts_apart: bool  # its default differs between the versions


@dataclass(frozen=True)
class Action:
    kind: ActionKind
    numbers: Numbers
    name: str = ""
    parameters: tuple[HostValue, ...] = ()


class Problem:
    """The actions and values to try on the versions, which must have the same clock."""

    def __init__(self, versions: Sequence[Version], resolution: float = 0) -> None:
        self.versions = versions
        self.subjects = [version.subject for version in versions]
        self.machines = [subject.machine for subject in self.subjects]
        self.clock = self.machines[0].clock
        self.renames = _renames(self.subjects[0], self.subjects[-1])
        self.unrun_phases = [name for m in self.machines for name in phases_needing_pointers(m)]
        self._readers = [find_readers(machine) for machine in self.machines]
        self.boundaries = Boundaries()
        for version, machine in zip(versions, self.machines, strict=True):
            self.boundaries.add(machine, version.header_values)
        self.timing = Timing(self.machines, self.boundaries, resolution)
        # A first pass finds the host's integers and their limits, which the solver needs.
        self._limits: dict[str, tuple[int, int]] = {}
        self._derived: Mapping[str, set[int]] = {}
        self._choose_values(WHOLE_RANGE)
        pairs = (
            pair
            for version, machine in zip(versions, self.machines, strict=True)
            for pair in comparisons_of(machine, version.header_values, self._limits)
        )
        self._derived = derived_values(pairs, self._limits)
        self._choose_values(WHOLE_RANGE)
        if self._combinations() > _MOST_COMBINATIONS:
            self._choose_values(SHORT_RANGE)

    def widened(self) -> Problem | None:
        """A copy that tries every value of each narrow type and short range.

        None if that would add no value, or make too many combinations.
        """
        wider = copy.copy(self)
        wider._choose_values(WHOLE_RANGE, every_byte=True)
        before, after = ((each.inputs, each.calls, each.actions) for each in (self, wider))
        return wider if after != before and wider._combinations() <= _MOST_WIDENED else None

    def with_timing(self, timing: Timing) -> Problem:
        other = copy.copy(self)
        other.timing = timing
        return other

    def _combinations(self) -> int:
        """The largest number of combinations of values in one step."""

        def of(action: Action) -> int:
            read = {self.inputs[number] for number, _, _ in self.readers(action)}
            choices = (*read, *action.parameters, *self.calls.values())
            return math.prod(len(choice.domain) or 1 for choice in choices)

        return max(map(of, self.actions))

    def _choose_values(self, whole: int, every_byte: bool = False) -> None:
        """Chooses every domain. A range of at most `whole` integers is tried in full."""
        self._whole, self._every_byte = whole, every_byte
        self.inputs = self._inputs()
        self.calls = self._calls()
        self.actions = self._actions()

    def _root(self, path: str) -> str:
        return root_of(path, *self.machines)

    def _inputs(self) -> list[Input]:
        """The inputs to vary."""
        given = {each.field for version in self.versions for each in version.given}
        given.update(name for version in self.versions for name in version.outside_fields)
        names = ([f.name if f.group == "input" else "" for f in s.fields] for s in self.subjects)
        read = {name for each in self._readers for pairs in each.values() for name, _ in pairs}
        inputs = []
        for name, numbers in _matched(names).items():
            fields = [self.subjects[side].fields[n] for side, n in _present(numbers)]
            is_watched = any(f.has_setter for f in fields)
            vtypes = [f.vtype for f in fields]
            is_free = given.isdisjoint([name, self._root(name)]) and all(f.writable for f in fields)
            is_text = all(vtype.kind is Kind.TEXT for vtype in vtypes) and not is_watched
            has_values = are_numbers(vtypes) or (is_text and self.boundaries.of([name]).texts)
            if name and is_free and has_values and (is_watched or self._root(name) in read):
                inputs.append(self._input(name, numbers, vtypes, is_watched))
        return inputs

    def _calls(self) -> dict[str, HostValue]:
        """The results to try for each call. A void call has an empty domain."""
        calls = {}
        for name in _matched((*each.results, *each.traced) for each in self.subjects):
            vtypes = [vtype for subject in self.subjects if (vtype := subject.results.get(name))]
            calls[name] = self._value(vtypes, [name], [name]) if vtypes else HostValue(name, ())
        return calls

    def _actions(self) -> list[Action]:
        none = (None,) * len(self.versions)
        watched = (each for each in self.inputs if each.is_watched)
        events = _matched([(e.name, len(e.parameters)) for e in m.events] for m in self.machines)
        phases = _matched([(p.name, len(p.parameters)) for p in m.phases] for m in self.machines)
        return [
            Action(ActionKind.START, none),
            *(Action(ActionKind.SETTER, each.fields, each.name, (each,)) for each in watched),
            *(
                self._action(ActionKind.EVENT, name, numbers)
                for (name, _), numbers in events.items()
            ),
            Action(ActionKind.FRAME, none, FRAME),
            *(
                self._action(ActionKind.PHASE, name, numbers)
                for (name, _), numbers in phases.items()
                if name not in self.unrun_phases
            ),
            Action(ActionKind.STOP, none),
        ]

    def readers(self, action: Action) -> Iterator[tuple[int, int, int]]:
        """The numbers of an input, a version, and a state in which the action reads the input."""
        keys = {
            ActionKind.EVENT: action.name,
            ActionKind.FRAME: FRAME,
            ActionKind.PHASE: phase_step(action.name),
        }
        steps = [ANY_STEP, keys.get(action.kind, OTHER_STEP)]
        for index, each in enumerate(self.inputs):
            if each.is_watched:
                yield from [(index, 0, 0)] if action.kind is not ActionKind.SETTER else []
                continue
            root = self._root(each.name)
            for side, readers in enumerate(self._readers):
                states = (s for step in steps for n, s in readers[step] if n == root)
                yield from ((index, side, self._state_numbers[side][state]) for state in states)

    @cached_property
    def states(self) -> dict[str, Numbers]:
        """The states to compare, by their new names. A parent in only one version is left out."""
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
    def goals(self) -> list[tuple[State, Goal]]:
        """Each `can_reach`, with the state that has it. A comparison has none."""
        states = self.machines[0].states.values() if len(self.versions) == 1 else ()
        return [(state, goal) for state in states for goal in state.goals]

    @cached_property
    def flags(self) -> dict[str, Numbers]:
        return _matched(machine.show_flags for machine in self.machines)

    @cached_property
    def data(self) -> dict[str, Numbers]:
        """The data fields that every version has, and the numbers outside that one writes.

        A state's own data is private, so it is no difference between two versions.
        """
        groups = ("data", "show") if len(self.versions) > 1 else ("data", "state")
        names = (
            [
                f.name if f.group in groups or f.name in v.outside_fields else ""
                for f in v.subject.fields
            ]
            for v in self.versions
        )
        return {name: ns for name, ns in _matched(names).items() if name and None not in ns}

    @cached_property
    def _state_numbers(self) -> list[Mapping[str, int]]:
        return [{name: n for n, name in enumerate(subject.states)} for subject in self.subjects]

    def _input(
        self, name: str, fields: Numbers, vtypes: list[ValueType], is_watched: bool
    ) -> Input:
        base = self._root(name)
        zero = None if vtypes[0].kind is Kind.TEXT else 0
        defaults = [self.versions[side].defaults.get(name, zero) for side, _ in _present(fields)]
        last = defaults[-1]
        start = last if isinstance(last, int | float) and math.isfinite(last) else 0
        value = replace(self._value(vtypes, [base], [base], start), name=name)
        return Input(
            **vars(value),
            fields=fields,
            is_watched=is_watched,
            starts_at_first=all(default == value.domain[0] for default in defaults),
            starts_apart=len(set(defaults)) > 1,
        )

    def _action(self, kind: ActionKind, name: str, numbers: Numbers) -> Action:
        """The action for an event or a phase, with the values of its parameters."""
        is_event = kind is ActionKind.EVENT
        sides = [(self.subjects[side], n) for side, n in _present(numbers)]
        lists = [
            (s.machine.events if is_event else s.machine.phases)[n].parameters for s, n in sides
        ]
        choices = []
        for index, parameters in enumerate(zip(*lists, strict=True)):
            vtypes = [(s.parameters if is_event else s.phases)[name][index] for s, _ in sides]
            plain = [parameter.name for parameter in parameters]
            full = [f"{name}.{each}" for each in plain]
            value = self._value(vtypes, plain, full)
            if not is_event and DT in plain:  # a frame's length is never negative
                kept = (v for v in value.domain if not isinstance(v, int | float) or v >= 0)
                value = replace(value, domain=tuple(kept) or value.domain)
            choices.append(value)
        return Action(kind, numbers, name, tuple(choices))

    def _value(
        self, vtypes: list[ValueType], names: list[str], subjects: list[str], default: Number = 0
    ) -> HostValue:
        """Chooses a domain. The spec's C knows the value by `names`, and `ranges` by `subjects`."""
        ranges = [r for m in self.machines for r in m.ranges if r.subject in subjects]
        usage = self.boundaries.of(names)
        # A struct's member has no known type, so its enum is found by what it is compared with.
        types = {core_words(vtype.type)[-1] for vtype in vtypes if vtype.type}
        members = {
            version.header_values[name]: name
            for version in self.versions
            if all(vtype.kind is Kind.NUMBER for vtype in vtypes)
            for enum in version.enums
            if (enum.types & types if types else usage.externs.intersection(enum.members))
            for name in reversed(enum.members)
            if name in version.header_values
        }
        if all(vtype.kind in (Kind.BOOL, Kind.INTEGER, Kind.NUMBER) for vtype in vtypes):
            low, high = whole_limits(vtypes, ranges)
            for name in names:  # the parameters of two events may share one
                least, most = self._limits.get(name, (low, high))
                self._limits[name] = min(least, low), max(most, high)
        usage = replace(usage, derived={n for name in names for n in self._derived.get(name, ())})
        domain = domain_for(vtypes, usage, ranges, default, members, self._whole, self._every_byte)
        return HostValue(
            subjects[-1],
            domain,
            is_complete=is_complete(domain, vtypes, ranges),
            has_range=bool(ranges),
            enumerators=members,
        )


def _renames(old: Subject, new: Subject) -> dict[str, str]:
    """The new names of renamed states, in the machine and in each child of both versions."""
    plans = dict(new.members)
    return {
        by_path(path, was): by_path(path, now)
        for path, plan in old.members
        if path in plans
        for was, now in find_renames(plan.machine, plans[path].machine).items()
    }


def _matched(versions: Iterable[Iterable[_Key]]) -> dict[_Key, Numbers]:
    places = [{key: number for number, key in enumerate(keys)} for keys in versions]
    return {key: tuple(each.get(key) for each in places) for place in places for key in place}


def _present(numbers: Numbers) -> Iterator[tuple[int, int]]:
    return ((side, number) for side, number in enumerate(numbers) if number is not None)
