"""Compiles machines once, for both the search and the replay of what it finds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from statec.diagnostics import Span, SpecError, UsageError
from statec.plan.plan import Plan
from statec.tools.harness.build import LINE_DRIVER, Program, build_program, with_driver
from statec.tools.harness.session import Session
from statec.tools.harness.slots import Kind, Slot, field_at
from statec.tools.harness.subject import Request, Subject
from statec.tools.harness.toolchain import Toolchain
from statec.tools.harness.values import Expression
from statec.tools.scenario.model import Assign
from statec.tools.search.arithmetic import Number
from statec.tools.search.spec_code import input_members, outside_names

_SOURCES = sorted((Path(__file__).parent / "c").glob("*.c"))
_NUMBER = Slot(Kind.NUMBER, None)


@dataclass(frozen=True, eq=False)
class Version:
    which: int  # its place in the programs
    subject: Subject
    given: tuple[Assign, ...]
    outside: Mapping[str, Number]  # the values of names from its headers


class Lab:
    """`given` has C for fields that are fixed before start. Raises BuildError or UsageError."""

    def __init__(
        self,
        plans: Sequence[Plan],
        toolchain: Toolchain,
        folder: Path,
        given: Mapping[str, str] | None = None,
    ) -> None:
        self._toolchain = toolchain
        self._given = _assignments(plans, given or {})
        self._outside = [
            [
                Expression(text, _NUMBER, name.span)
                for text, name in outside_names(p.machine).items()
            ]
            for p in plans
        ]
        self.searcher = self._build(plans, folder)

    @cached_property
    def player(self) -> Program:
        return with_driver(self.searcher, self._toolchain, [LINE_DRIVER], "player", "-O0")

    def version(self, which: int) -> Version:
        values = {}
        if names := self._outside[which]:
            with Session(self.player, which=which) as session:
                values = {name.text: session.evaluate(name) for name in names}
        numbers = {k: v for k, v in values.items() if isinstance(v, int | float)}
        return Version(which, self.searcher.subjects[which], self._given[which], numbers)

    def _build(self, plans: Sequence[Plan], folder: Path) -> Program:
        """Only the compiler can tell which members exist, and which outside names are numbers."""
        members = {k: v for plan in plans for k, v in input_members(plan.machine).items()}
        while True:
            requests = [
                _request(plan, given, outside, members)
                for plan, given, outside in zip(plans, self._given, self._outside, strict=True)
            ]
            try:
                return build_program(requests, self._toolchain, folder, _SOURCES, ["-O2"])
            except SpecError as error:
                refused = {diagnostic.span for diagnostic in error.diagnostics}
                guesses = {*members.values(), *(e.span for names in self._outside for e in names)}
                if refused.isdisjoint(guesses):
                    first = error.diagnostics[0]
                    raise UsageError(f"--given: {first.message}: {first.help}") from error
                members = {path: span for path, span in members.items() if span not in refused}
                self._outside = [[e for e in es if e.span not in refused] for es in self._outside]


def without_invariants(plan: Plan) -> Plan:
    """For comparing versions: a host cannot see an invariant, and a broken one ends a replay."""
    states = {name: replace(state, invariants=()) for name, state in plan.machine.states.items()}
    return replace(plan, machine=replace(plan.machine, states=states))


def _request(
    plan: Plan, given: Sequence[Assign], outside: Sequence[Expression], members: Mapping[str, Span]
) -> Request:
    values = [each.value for each in given if isinstance(each.value, Expression)]
    inputs = {each.name for each in plan.machine.inputs}
    paths = [(path, span) for path, span in members.items() if path.partition(".")[0] in inputs]
    return Request(plan, (*((each.field, None) for each in given), *paths), (*values, *outside))


def _assignments(plans: Sequence[Plan], given: Mapping[str, str]) -> list[tuple[Assign, ...]]:
    found: list[list[Assign]] = [[] for _ in plans]
    for path, text in given.items():
        for plan, assignments in zip(plans, found, strict=True):
            try:
                slot = field_at(plan.machine, path).slot
            except KeyError:
                continue  # another version may have it
            except ValueError as error:
                raise UsageError(f"--given {path}: {error}") from error
            assignments.append(Assign(path, Expression(text, slot)))
        if not any(each.field == path for assignments in found for each in assignments):
            raise UsageError(f"--given: there is no input or data field `{path}`")
    return list(map(tuple, found))
