"""What a change means for the code around the machine, in the names of the generated header."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from statec.model.machine import Clock, Machine, Signature
from statec.plan.names import Names
from statec.plan.plan import Plan
from statec.syntax.c_printer import Printer
from statec.tools.diagram.picture import Mark
from statec.tools.diff.changes import Change, Detail, keyed_changes, reordering
from statec.tools.diff.declarations import is_renamed, parameter_texts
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
    """Both sides are spelt with the new machine's name, so that a new name is one change."""
    names, was, now = new.names, old.machine, new.machine
    if is_renamed(was, now):
        spellings = (f"{plan.names.type}, {plan.names.function()}_*" for plan in (old, new))
        yield Change(Mark.CHANGED, "every C name", details=[Detail("", *spellings)])
    in_c = {
        before: after
        for noun, *pair in declared
        for before, after in zip(*(_c_names(noun, name, names) for name in pair), strict=True)
    }
    for change in keyed_changes("", _calls(was, names), _calls(now, names), in_c):
        yield replace(change, words=_CALL_ADVICE[change.mark], is_advice=True)
    yield from keyed_changes("function", _functions(old, names), _functions(new, names), in_c)
    yield from keyed_changes("field", _fields(was), _fields(now), in_c)
    if order := reordering("", [in_c.get(name, name) for name in _fields(was)], list(_fields(now))):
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
    if noun == "call":
        return [names.host_function(name)]
    return [f"{noun.removesuffix(' field')}.{name}", names.setter(name)]


def _prototype(name: str, names: Names, parameters: Iterable[str]) -> str:
    return f"{name}({', '.join([f'{names.type} *self', *parameters])})"


def _calls(machine: Machine, names: Names) -> Facts:
    calls = {}
    for call in machine.calls:
        name = names.host_function(call.name)
        text = _prototype(name, names, parameter_texts(call))
        text = Printer().declaration(call.result, text) if call.result else f"void {text}"
        calls[name] = Fact(_types(call), text)
    return calls


def _functions(plan: Plan, names: Names) -> Facts:
    """Those that a spec can add, remove or change."""
    machine = plan.machine
    dt = (
        "float dt" if machine.clock is Clock.SECONDS else f"uint32_t dt /* {machine.clock.value} */"
    )
    setters = {
        names.setter(field.name): [Printer().declaration(field.type, "value")]
        for field in machine.watched
    }
    optional = {
        "next_due": any(t.duration for t in machine.transitions),
        "dispatch": bool(machine.events),
        "event_name": bool(machine.events),
        "stack_depth": bool(plan.needs.stack),
        "update_all": machine.crowd,
    }
    others = [names.function(name) for name, exists in optional.items() if exists]
    fixed = {names.function("update"): [dt], **setters}
    facts = {name: plain(_prototype(name, names, rest)) for name, rest in fixed.items()}
    for event in machine.events:
        name = names.event_function(event.name)
        facts[name] = Fact(_types(event), _prototype(name, names, parameter_texts(event)))
    return facts | {name: plain(name) for name in others}


def _types(signature: Signature) -> Hashable:
    """A parameter's name is no part of a function's type."""
    return meaning((signature.result, *(p.type for p in signature.parameters)))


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


def _fields(machine: Machine) -> Facts:
    fields = {
        f"{part}.{v.name}": Fact(meaning(v.type), Printer().declaration(v.type, f"{part}.{v.name}"))
        for part, variables in (("input", machine.inputs), ("data", machine.data))
        for v in variables
    }
    return fields | {f"show.{flag}": plain(f"bool show.{flag}") for flag in machine.show_flags}


def _constants(machine: Machine, names: Names) -> Facts:
    return {name: plain(name) for name in (names.constant(v.name) for v in machine.constants)}


def _states(machine: Machine, names: Names) -> list[str]:
    return [names.state(state.name) for state in machine.inner_states]


def _events(machine: Machine, names: Names) -> list[str]:
    return [names.event(event.name) for event in machine.events]


def _enumerators(
    old: Sequence[str], new: Sequence[str], renames: Mapping[str, str], first: int
) -> Iterator[Change]:
    was = {renames.get(name, name): number for number, name in enumerate(old, first)}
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
