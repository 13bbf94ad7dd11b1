"""Writes the C that puts one machine behind the interface of c/statec_harness.h."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from statec.emit.expressions import ExpressionPrinter
from statec.model.machine import ROOT
from statec.plan.interface import Prototype, Role
from statec.plan.names import Names
from statec.plan.plan import Plan
from statec.templating import render
from statec.tools.family import by_path
from statec.tools.harness.conversions import (
    active_code,
    expression_code,
    local_code,
    place_code,
    read_code,
    store_code,
)
from statec.tools.harness.forgetting import forgetting_code
from statec.tools.harness.members import Member, locate
from statec.tools.harness.sources import sources
from statec.tools.harness.subject import Subject
from statec.tools.harness.value_types import Field, Kind, ValueType, event_type_owner

_TEMPLATES = Path(__file__).parent / "templates"
_VALUE = "statec_value"


def adapter_source(subject: Subject, index: int, suffix: str = ".c") -> str:
    """The adapter's C, which includes the sources of the machine and its descendants.

    All machines but the first get new names for their functions, so that two versions of one can be
    linked together.
    """
    plan, machine = subject.plan, subject.machine
    functions = [function for each in plan.family for function in each.interface]
    return render(
        _TEMPLATES / "adapter.c.j2",
        index=index,
        suffix=suffix,
        saves=bool(plan.saves),
        machine=machine,
        names=plan.names,
        time_type=machine.clock.c_type,
        renamed=[f.name for f in functions if index and f.name not in machine.externs],
        sources=sources(subject),
        hosts=[
            _host_function(subject, each, function)
            for each in plan.family
            for function in each.interface
            if function.role is Role.HOST
        ],
        traced=len(subject.traced),
        events=[_step(plan, Role.ON, *each) for each in subject.parameters.items()],
        phases=[_step(plan, Role.RUN, *each) for each in subject.phases.items()],
        writes=[_write(plan, field) for field in subject.fields],
        setters=[_setter(subject, field) for field in subject.fields],
        reads=[_read(subject, field) for field in subject.fields],
        flags=[f"return self->show.{flag};" for flag in machine.show_flags],
        timers=list(_timers(subject)),
        forgetting=list(forgetting_code(plan)),
        never=machine.clock.never if plan.interface.has(Role.NEXT_DUE) else None,
        stacks=list(_stacks(subject)),
        children_active=[
            active_code(plan, s) if locate(plan, s)[0].path else "" for s in subject.states
        ],
        invariants=list(_invariants(subject)),
        expressions=[expression_code(plan, e.text, s) for e, s in subject.expressions.items()],
    )


def table_source(count: int) -> str:
    """Defines `harness_adapters` for so many machines."""
    return render(_TEMPLATES / "adapters.c.j2", count=count)


def _host_function(subject: Subject, plan: Plan, function: Prototype) -> dict[str, object]:
    """The template's values for one host function, which all children with this plan share."""
    declare = ExpressionPrinter(plan).declaration
    parameters = ", ".join(declare(p.type, p.name) for p in function.parameters)
    return {
        "heading": declare(function.result, f"{function.name}({parameters})"),
        "calls": [_call(subject, each, function) for each in subject.members if each.plan is plan],
    }


def _call(subject: Subject, member: Member, function: Prototype) -> dict[str, object]:
    plan, call = subject.plan, by_path(member.path, function.subject)
    result, own = subject.results[call], function.parameters[1:]
    pairs = (
        (ValueType(Kind.OPAQUE, None), f"(*{p.name})")
        if (call, position) in subject.pointees
        else (subject.arguments[call][position], p.name)
        for position, p in enumerate(own)
    )
    members = (own[m.position].name + m.path for m in subject.members_of(call))
    return {
        "number": list(subject.results).index(call),
        "test": f"{function.parameters[0].name} == {member.pointer('statec_outermost')}",
        "arguments": [_argument(subject, vtype, place) for vtype, place in pairs]
        + [f"HARNESS_NUMBER({each})" for each in members],
        "result": result and local_code(plan, result, "statec_result", _VALUE),
    }


def _argument(subject: Subject, vtype: ValueType, place: str) -> str:
    """C that reads an argument. An event is passed by name, since its number can change."""
    if owner := event_type_owner(subject.machine, vtype):
        event_name = Names(owner.name).function("event_name")
        return read_code(ValueType(Kind.TEXT, None), f"{event_name}({place})")
    return read_code(vtype, place)


def _step(plan: Plan, role: Role, name: str, vtypes: Sequence[ValueType]) -> dict[str, object]:
    """The call of an event's or a phase's function."""
    names = [f"statec_{i}" for i in range(len(vtypes))]
    return {
        "locals": [
            local_code(plan, vtype, names[i], f"statec_values[{i}]")
            for i, vtype in enumerate(vtypes)
        ],
        "call": f"{plan.names.function(role.value, name)}({', '.join(['self', *names])})",
    }


def _write(plan: Plan, field: Field) -> str:
    store = store_code(field.vtype, place_code(plan, field), _VALUE)
    return f"{store} return;" if field.writable else ""


def _setter(subject: Subject, field: Field) -> str:
    if not field.has_setter:
        return ""
    local = local_code(subject.plan, field.vtype, "statec_new", _VALUE)
    return f"{local} {subject.plan.names.setter(field.name)}(self, statec_new); return true;"


def _read(subject: Subject, field: Field) -> str:
    """C that reads a field. It gives no value behind a null pointer, or in an inactive state."""
    plan, machine, is_own = subject.plan, subject.machine, field.group == "state"
    ends = [step.start() for step in re.finditer(r"->", field.name)]
    for variable in machine.states[field.owner].data if is_own else machine.fields:
        if not variable.type.dimensions and field.own_name.startswith(f"{variable.name}["):
            ends.insert(0, field.name.index("["))
    needs = [active_code(plan, field.owner)] if is_own else []
    needs += (place_code(plan, replace(field, name=field.name[:end])) for end in ends)
    guards = "".join(f"if (!{need}) return harness_none(); " for need in needs)
    return f"{guards}return {read_code(field.vtype, place_code(plan, field))};"


def _timers(subject: Subject) -> Iterator[str]:
    def reading(member: Member, state: str, is_counting: str, left: str) -> str:
        active = active_code(subject.plan, by_path(member.path, state))
        test = " && ".join([*_is_updated(subject, member.path), active, is_counting])
        return f"return {test} ? HARNESS_NUMBER({left}) : harness_none();"

    for member in subject.members:
        cell = partial(member.plan.layout.cell, owner=member.pointer())
        for t, timer in member.plan.timers.by_transition.items():
            is_counting = f"!{cell(timer.fired)}" if timer.fired else "true"
            yield reading(member, t.source, is_counting, cell(timer.countdown))
    for member in subject.members:
        for named in member.plan.machine.timers.values():
            place = member.plan.layout.timer(named, member.pointer())
            yield reading(member, named.owner, f"STATEC_RUNNING({place})", f"{place}.left")


def _is_updated(subject: Subject, child: str) -> Iterator[str]:
    """Conditions that fail while a child waits in a suspended state."""
    while child != ROOT:
        runners = (name for name, state in subject.machine.states.items() if child in state.run)
        yield f"({' || '.join(active_code(subject.plan, name) for name in runners) or 'false'})"
        child = child.rpartition(".")[0]


def _stacks(subject: Subject) -> Iterator[dict[str, object]]:
    for member in subject.members:
        if member.plan.interface.has(Role.STACK_AT):
            yield {
                "depth": member.call("stack_depth"),
                "state": member.call("stack_at", "statec_n"),
                "first": subject.states.index(member.path),
            }


def _invariants(subject: Subject) -> Iterator[str]:
    """For each invariant, a statement that returns its number if it is broken."""
    numbers = itertools.count()
    for member in subject.members:
        printer = ExpressionPrinter(member.plan)
        for state in member.plan.machine.states.values():
            for each in state.invariants:
                applies, holds = (
                    active_code(member.plan, state.name),
                    printer.expression(each.condition),
                )
                yield member.as_self(f"if ({applies} && !({holds})) return {next(numbers)};")
