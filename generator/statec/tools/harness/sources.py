"""What an adapter needs in order to include the C of a machine and of its descendants."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from statec.emit.expressions import ExpressionPrinter
from statec.plan.interface import Prototype, Role
from statec.plan.plan import Plan
from statec.tools.harness.subject import Subject

_STEPS = (Role.START, Role.UPDATE, Role.STOP, Role.RUN, Role.ON)  # what a parent runs


class Step(NamedTuple):
    """A wrapper around a child's function, which notes whose code is running."""

    name: str
    heading: str
    call: str
    has_result: bool
    member: str  # C for the child's number


class SourceFile(NamedTuple):
    """One machine's source. Its numbers are C, since they depend on `self` for twin children."""

    stem: str
    first_state: str
    first_transition: str
    steps: list[Step]


def sources(subject: Subject) -> list[SourceFile]:
    """The sources to include, each child's before its parent's."""
    states, transitions, numbers, count = {}, {}, {}, 0
    for number, (path, plan) in enumerate(subject.members):
        states[path], transitions[path], numbers[path] = subject.states.index(path), count, number
        count += len(plan.machine.transitions)

    def chosen(plan: Plan, values: Mapping[str, int], pointer: str = "self") -> str:
        *others, last = (each for each in subject.members if each.plan is plan)
        tests = (
            f"{pointer} == {m.pointer('statec_outermost')} ? {values[m.path]}U : " for m in others
        )
        return f"({''.join(tests)}{values[last.path]}U)"

    def steps(plan: Plan) -> Iterator[Step]:
        for function in plan.interface if plan is not subject.plan else ():
            if function.role in _STEPS:
                yield _step(plan, function, chosen(plan, numbers, function.parameters[0].name))

    return [
        SourceFile(p.machine.stem, chosen(p, states), chosen(p, transitions), list(steps(p)))
        for p in sorted(subject.plan.family, key=lambda plan: len(plan.family))
    ]


def _step(plan: Plan, function: Prototype, member: str) -> Step:
    declare = ExpressionPrinter(plan).declaration
    parameters = ", ".join(declare(p.type, p.name) for p in function.parameters)
    heading = declare(function.result, f"statec_via_{function.name}({parameters})")
    call = f"{function.name}({', '.join(p.name for p in function.parameters)})"
    return Step(function.name, heading, call, function.role is Role.ON, member)
