"""Names what a search cannot see, so that no verdict is silent about it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from statec.syntax import c_ast as c
from statec.tools.harness.value_types import Kind
from statec.tools.search.outside import can_be_filled, extern_calls, outside_writes
from statec.tools.search.problem import Problem
from statec.tools.spec_code import all_code, nodes_of


def named(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names))


def unfollowed_writes(problem: Problem) -> str:
    """The places outside the machine that it writes, and that are no part of a configuration."""
    writes = ((v, name) for v in problem.versions for name in outside_writes(v.subject.machine))
    return named(name for version, name in writes if name not in version.outside_fields)


def not_followed(problem: Problem) -> Iterator[str]:
    if writes := unfollowed_writes(problem):
        yield f"writes to {writes}"
    if calls := named(name for each in problem.machines for name, _ in extern_calls(each)):
        yield f"any state that extern code keeps or changes ({calls})"


def outside_values(problem: Problem) -> str:
    """What the machine reads outside itself. A macro may be a constant, or a device's register."""
    names = []
    for version in problem.versions:
        nodes = list(nodes_of(all_code(version.subject.machine)))
        called = {node.function for node in nodes if isinstance(node, c.Call)}
        used = {node.text for node in nodes if isinstance(node, c.Name) and node not in called}
        used -= {member for enum in version.enums for member in enum.members}
        names += [
            *(name for name in version.subject.machine.externs if name in used),
            *version.outside_fields,
        ]
    return named(names)


def filled_by_calls(problem: Problem) -> str:
    """The parameters through which a host could hand something back."""
    return named(
        f"{call.name}.{p.name}"
        for machine in problem.machines
        for call in machine.calls
        for p in call.parameters
        if can_be_filled(p)
    )


def not_compared(problem: Problem) -> Iterator[str]:
    subjects = problem.subjects
    data = [f for subject in subjects for f in subject.fields if f.group == "data"]
    own = [*(f.name for f in data), *(name for v in problem.versions for name in v.outside_fields)]
    if lone := named(name for name in own if name not in problem.data):
        yield f"{lone}, which only one version has"
    if writes := unfollowed_writes(problem):
        yield f"what is written to {writes}"
    if any(field.group == "state" for subject in subjects for field in subject.fields):
        yield "the states' own data, which no host sees"
    yield from _extern_calls(problem)
    pointers = [f.name for f in data if f.vtype.kind is Kind.POINTER]
    pointers += [
        f"{call.name}.{call.parameters[position].name}"
        for subject in subjects
        for call in subject.machine.calls
        for position, vtype in enumerate(subject.arguments[call.name])
        if vtype.kind is Kind.POINTER and (call.name, position) not in subject.pointees
    ]
    if pointers:
        yield f"what pointers point at ({named(pointers)})"
    if any(machine.calls for machine in problem.machines):
        yield "the states and `show` flags during a call"


def _extern_calls(problem: Problem) -> Iterator[str]:
    calls = [pair for machine in problem.machines for pair in extern_calls(machine)]
    traced = problem.subjects[0].traced
    if unseen := named(name for name, _ in calls if name not in traced):
        yield f"calls of {unseen}"
    vague = (
        name for name, call in calls if not all(isinstance(a, c.Literal) for a in call.arguments)
    )
    if partly := named(name for name in vague if name in traced):
        yield f"arguments of {partly} that are pointers or structs, or that call or assign"
