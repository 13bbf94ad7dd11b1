"""What a change means for the code around the machine, in the names of the generated header."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from statec.model.machine import Clock, Machine
from statec.plan.interface import FOR_PARENT, Role, plan_interface
from statec.plan.names import Names
from statec.plan.plan import Plan
from statec.plan.structs import Struct
from statec.syntax.c_ast import CType
from statec.syntax.c_printer import Printer
from statec.tools.diagram.picture import Mark
from statec.tools.diff.changes import Change, Detail, keyed_changes, reordering
from statec.tools.diff.declarations import is_renamed
from statec.tools.diff.declared_renames import Renamed
from statec.tools.diff.facts import Fact, Facts, plain
from statec.tools.diff.meaning import meaning

_CALL_ADVICE = {
    Mark.ADDED: "define",
    Mark.CHANGED: "change the definition of",
    Mark.REMOVED: "delete the definition of",
}


def host_changes(
    old: Plan, new: Plan, renames: Mapping[str, str], declared: Sequence[Renamed]
) -> Iterator[Change]:
    """The changes to the header. Both use the new prefix, so that a new name is one change."""
    names, was, now = new.names, old.machine, new.machine
    if is_renamed(was, now):
        spellings = (f"{plan.names.type}, {plan.names.function()}_*" for plan in (old, new))
        yield Change(Mark.CHANGED, "every C name", details=[Detail("", *spellings)])
    in_c = {
        before: after
        for noun, *pair in declared
        for before, after in zip(*(_c_names(noun, name, names) for name in pair), strict=True)
    }
    calls, new_calls = (_functions(plan, names, of_host=True) for plan in (old, new))
    for change in keyed_changes("", calls, new_calls, in_c):
        yield replace(change, words=_CALL_ADVICE[change.mark], is_advice=True)
    functions, new_functions = (_functions(plan, names, of_host=False) for plan in (old, new))
    yield from keyed_changes("function", functions, new_functions, in_c)
    yield from keyed_changes("field", _fields(old), _fields(new), in_c)
    if order := reordering("", [in_c.get(name, name) for name in _fields(old)], list(_fields(new))):
        yield Change(Mark.CHANGED, "order of the struct's fields", details=order)
    yield from keyed_changes("event field", _arguments(was, now), _arguments(now, was))
    yield from keyed_changes("constant", _constants(was, names), _constants(now, names))
    renamed = {names.state(name): names.state(to) for name, to in renames.items()}
    yield from _enumerators(_states(was, names), _states(now, names), renamed, 1)
    yield from _enumerators(_events(was, names), _events(now, names), in_c, 0)


def _c_names(noun: str, name: str, names: Names) -> list[str]:
    """What the header may call an event, a call or a field."""
    if noun == "event":
        return [names.event_function(name), names.event(name)]
    if noun == "internal event":
        return []
    if noun == "call":
        return [names.host_function(name)]
    return [f"{noun.removesuffix(' field')}.{name}", names.setter(name)]


def _functions(plan: Plan, names: Names, *, of_host: bool) -> Facts:
    facts, clock, declare = {}, plan.machine.clock, Printer().declaration
    for function in plan_interface(plan.machine, names, plan.tree, plan.needs):
        if (function.role is Role.HOST) == of_host and function.role not in FOR_PARENT:
            parameters = ", ".join(declare(p.type, p.name) for p in function.parameters)
            has_unit = function.role is Role.UPDATE and clock is not Clock.SECONDS
            unit = f" /* {clock.unit} */" if has_unit else ""
            text = f"{function.name}({parameters}{unit})"
            # A parameter's name is no part of a function's type.
            types = meaning((function.result, *(p.type for p in function.parameters)))
            text = declare(function.result, text) if of_host else text
            facts[function.name] = Fact((types, has_unit and clock.tick), text)
    return facts


def _arguments(machine: Machine, other: Machine) -> Facts:
    """The members of the event struct, for the events of both versions."""
    shared = {event.name for event in other.events}
    members = (
        f"args.{event.name}.{p.name}"
        for event in machine.events
        if event.name in shared
        for p in event.parameters
    )
    return {member: plain(member) for member in members}


def _fields(plan: Plan) -> Facts:
    members = {
        f"{part.name}.{member.name}": member.type
        for part in plan.layout.public
        if isinstance(part.type, Struct)
        for member in part.type.members
        if isinstance(member.type, CType)
    }
    return {name: Fact(meaning(t), Printer().declaration(t, name)) for name, t in members.items()}


def _constants(machine: Machine, names: Names) -> Facts:
    return {name: plain(name) for name in (names.constant(v.name) for v in machine.constants)}


def _states(machine: Machine, names: Names) -> list[str]:
    return [names.state(state.name) for state in machine.inner_states]


def _events(machine: Machine, names: Names) -> list[str]:
    return [names.event(event.name) for event in machine.events]


def _enumerators(
    old: Sequence[str], new: Sequence[str], renames: Mapping[str, str], first: int
) -> Iterator[Change]:
    taken_over = set(renames.values()) - set(renames)
    yield from (Change(Mark.REMOVED, "enumerator", name) for name in old if name in taken_over)
    kept = ((number, name) for number, name in enumerate(old, first) if name not in taken_over)
    was = {renames.get(name, name): number for number, name in kept}
    now = {name: number for number, name in enumerate(new, first)}
    before, after = ({name: plain(name) for name in side} for side in (was, now))
    yield from keyed_changes("enumerator", before, after)
    for name in old:
        if renames.get(name, name) != name:
            details = [Detail("renamed", name, renames[name])]
            yield Change(Mark.CHANGED, "enumerator", renames[name], details)
    runs = []
    for shift, group in groupby(new, lambda name: now[name] - was.get(name, now[name])):
        members = list(group)
        if shift:
            ends = list(dict.fromkeys((members[0], members[-1])))
            numbers = ("..".join(str(side[name]) for name in ends) for side in (was, now))
            runs.append(Change(Mark.CHANGED, " -> ".join(numbers) + ":", " .. ".join(ends)))
    if runs:
        yield Change(Mark.CHANGED, "renumbered, so saved numbers no longer fit", inside=runs)
