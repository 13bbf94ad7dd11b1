"""One table of the public C names, which reports every clash at the spec's lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from statec.diagnostics import Diagnostic, Span, SpecError, refuse
from statec.model.machine import Machine, descendants
from statec.plan.interface import FOR_SAVES, WITH_SUBJECT, Role
from statec.plan.names import YIELDING, Names, snake
from statec.resources import runtime_paths
from statec.syntax.c_ast import Variable
from statec.syntax.c_words import KEYWORDS, STANDARD_NAMES
from statec.syntax.platform_names import MACRO_OWNERS

_RUNTIME_NAME = re.compile(r"statec_|STATEC_|Statec([A-Z]|$)")
_UNFIT_FOR_INCLUDE = re.compile(r"""["'\\\x00-\x1f\x7f\ud800-\udfff]|\?\?""")


class _CName(NamedTuple):
    c_name: str
    owner: str  # as a message names it
    span: Span


def plan_names(machine: Machine) -> Names:
    """The machine's names, once it is certain that none of them clash."""
    _check_machine_name(machine)
    errors = list(_file_name_errors(machine))
    table: dict[str, _CName] = {}
    public = Names(machine.name)
    for symbol in (*_children_symbols(machine), *_symbols(machine, public)):
        first = table.setdefault(symbol.c_name, symbol)
        if first is not symbol:
            errors.append(_clash(symbol, first))
        elif symbol.c_name in KEYWORDS or symbol.c_name in STANDARD_NAMES:
            message = f"{symbol.owner} is `{symbol.c_name}` in C, where that name is reserved"
            errors.append(Diagnostic(symbol.span, message, "rename it"))

    macros = {public.constant(constant.name) for constant in machine.constants}
    variables = list(_variables(machine))
    members = list(_members(machine))
    for symbol in (*variables, *(member for member in members if member.c_name in macros)):
        if symbol.c_name in table:
            errors.append(_clash(symbol, table[symbol.c_name]))
    for symbol in (*variables, *members):
        if _RUNTIME_NAME.match(symbol.c_name):
            message = f"{symbol.owner} starts like the runtime's own names"
            errors.append(Diagnostic(symbol.span, message, "rename it"))
    if errors:
        # One clash can involve several C names, such as an event's function and its enumerator.
        raise SpecError({error.span: error for error in reversed(errors)}.values())

    theirs = {*machine.types, *machine.externs, *(symbol.c_name for symbol in variables)}
    reserved = {*KEYWORDS, *STANDARD_NAMES, *MACRO_OWNERS}
    return Names(machine.name, {*table, *theirs, *reserved}, machine.functions)


def _check_machine_name(machine: Machine) -> None:
    prefix = snake(machine.name)
    if not prefix[:1].isalpha() or _RUNTIME_NAME.match(prefix + "_"):
        message = f"the machine's name `{machine.name}` cannot start its C names"
        help_ = "give it another, as in `machine: Door`"
        refuse(machine.span, message, help_)


def _file_name_errors(machine: Machine) -> Iterator[Diagnostic]:
    stems = {machine.stem.casefold(): machine}
    for child in descendants(machine):
        if (first := stems.setdefault(child.stem.casefold(), child)) is not child:
            message = f"{first.source.path} and {child.source.path} would both write {child.stem}.c"
            yield Diagnostic(_declared_at(machine, child), message, "rename one of the files")
    problem = None
    runtime = runtime_paths(with_saves=bool(machine.saving))
    if machine.stem.lower() in (path.stem for path in runtime):
        problem = "would replace the runtime's header"
    elif _UNFIT_FOR_INCLUDE.search(machine.stem):
        problem = "has a character that #include cannot take"
    elif f'"{machine.stem}.h"' in machine.includes:
        problem = "is also a header that the spec includes"
    if problem:
        message = f"the output {machine.stem + '.h'!r} {problem}"
        yield Diagnostic(machine.span, message, "rename the spec's file")


def _clash(second: _CName, first: _CName) -> Diagnostic:
    if (first.span.line, first.span.column) > (second.span.line, second.span.column):
        first, second = second, first
    message = f"{second.owner} and {first.owner} are both `{first.c_name}` in C"
    other = (first.span, "the other is here")
    return Diagnostic(second.span, message, "rename one of them", (other,))


def _symbols(machine: Machine, names: Names) -> Iterator[_CName]:
    own = [names.type, names.state_type, names.event_type, names.event_kind_type]
    own += [names.no_state, names.num_states, names.num_events]
    absent = (*WITH_SUBJECT, *(() if machine.saving else FOR_SAVES))
    roles = (role.value for role in Role if role not in absent)
    own += [names.function(role) for role in roles if role not in YIELDING]
    own += [names.constant("save_size")] if machine.saving else []
    for c_name in own:
        yield _CName(c_name, f"a part of the machine `{machine.name}`", machine.span)
    for state in machine.inner_states:
        yield _CName(names.state(state.name), f"state `{state.name}`", state.span)
    for history in machine.histories.values():
        c_name = names.function("resume", history.name).upper()
        yield _CName(c_name, f"history `{history.name}`", history.span)
    for event in machine.events:
        yield _CName(names.event_function(event.name), f"event `{event.name}`", event.span)
        yield _CName(names.event(event.name), f"event `{event.name}`", event.span)
    for timer in machine.timers.values():
        yield _CName(names.constant("timed_out", timer.key), f"timer `{timer.name}`", timer.span)
    for event in machine.internal:
        yield _CName(names.event(event.name), f"event `{event.name}`", event.span)
    for phase in machine.phases:
        yield _CName(names.function("run", phase.name), f"phase `{phase.name}`", phase.span)
    for call in machine.calls:
        yield _CName(names.host_function(call.name), f"call `{call.name}`", call.span)
    for constant in machine.constants:
        yield _CName(names.constant(constant.name), f"constant `{constant.name}`", constant.span)
    for field in machine.watched:
        yield _CName(names.setter(field.name), f"the setter of `{field.name}`", field.span)
    for name, span in machine.types.items():
        # A header may declare the machine's own struct ahead, and `event` has the other type.
        if name not in (names.type, names.event_kind_type) and name not in STANDARD_NAMES:
            yield _CName(name, f"type `{name}`", span)


def _children_symbols(machine: Machine) -> Iterator[_CName]:
    """The parent's header includes theirs."""
    for child in descendants(machine):
        span = _declared_at(machine, child)
        for symbol in _symbols(child, Names(child.name)):
            if symbol.c_name not in child.types and symbol.c_name not in machine.types:
                yield _CName(
                    symbol.c_name, f"{symbol.owner} in {PurePath(child.source.path).name}", span
                )


def _declared_at(machine: Machine, descendant: Machine) -> Span:
    children = machine.children.values()
    return next(k.span for k in children if descendant in (k.machine, *descendants(k.machine)))


def _variables(machine: Machine) -> Iterator[_CName]:
    functions = [function.signature for function in machine.functions.values()]
    for signature in (
        *machine.all_events,
        *machine.calls,
        *machine.phases,
        *functions,
    ):
        for parameter in signature.parameters:
            yield _CName(parameter.name, f"parameter `{parameter.name}`", parameter.span)
    for node in machine.nodes:
        if isinstance(node, Variable):
            yield _CName(node.name, f"local `{node.name}`", node.span)


def _members(machine: Machine) -> Iterator[_CName]:
    for timer in machine.timers.values():
        yield _CName(timer.name, f"timer `{timer.name}`", timer.span)
    for field in (
        *machine.fields,
        *(each for state in machine.inner_states for each in state.data),
    ):
        yield _CName(field.name, f"field `{field.name}`", field.span)
    for flag, span in machine.show_flags.items():
        yield _CName(flag, f"flag `{flag}`", span)
