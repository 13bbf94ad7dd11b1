"""Writes the C that puts one machine behind the interface of c/statec_harness.h."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from statec.emit.expressions import ExpressionPrinter
from statec.plan.interface import Prototype, Role
from statec.plan.plan import Plan
from statec.templating import render
from statec.tools.harness.conversions import (
    active_code,
    expression_code,
    local_code,
    place_code,
    read_code,
    store_code,
)
from statec.tools.harness.forgetting import forgetting_code
from statec.tools.harness.subject import Subject
from statec.tools.harness.value_types import Field, Kind, ValueType, is_event_type

_TEMPLATES = Path(__file__).parent / "templates"
_VALUE = "statec_value"


def adapter_source(subject: Subject, index: int) -> str:
    """It includes the machine's source. All machines but the first get new names for their
    functions, so that two versions of one can be linked together."""
    plan, machine, printer = subject.plan, subject.machine, ExpressionPrinter(subject.plan)
    return render(
        _TEMPLATES / "adapter.c.j2",
        index=index,
        machine=machine,
        names=plan.names,
        time_type=machine.clock.c_type,
        renamed=[f.name for f in plan.interface if index and f.name not in machine.externs],
        calls=[_host_function(subject, f) for f in plan.interface if f.role is Role.HOST],
        traced=len(subject.traced),
        events=[_step(plan, Role.ON, *each) for each in subject.parameters.items()],
        phases=[_step(plan, Role.RUN, *each) for each in subject.phases.items()],
        writes=[_write(plan, field) for field in subject.fields],
        setters=[_setter(subject, field) for field in subject.fields],
        reads=[_read(plan, field) for field in subject.fields],
        flags=[f"return self->show.{flag};" for flag in machine.show_flags],
        timers=list(_timers(subject)),
        forgetting=list(forgetting_code(plan)),
        never=machine.clock.never if plan.interface.has(Role.NEXT_DUE) else None,
        has_stack=plan.interface.has(Role.STACK_AT),
        invariants=[
            {"applies": active_code(plan, state.name), "condition": printer.expression(i.condition)}
            for state, i in subject.invariants
        ],
        expressions=[expression_code(plan, e.text, s) for e, s in subject.expressions.items()],
    )


def table_source(count: int) -> str:
    """Defines `harness_adapters` for so many machines."""
    return render(_TEMPLATES / "adapters.c.j2", count=count)


def _host_function(subject: Subject, function: Prototype) -> dict[str, object]:
    plan, call = subject.plan, function.subject
    result, own = subject.results[call], function.parameters[1:]
    declare = ExpressionPrinter(plan).declaration
    parameters = ", ".join(declare(p.type, p.name) for p in function.parameters)
    pairs = (
        (ValueType(Kind.OPAQUE, None), f"(*{p.name})")
        if (call, position) in subject.pointees
        else (subject.arguments[call][position], p.name)
        for position, p in enumerate(own)
    )
    members = (own[m.position].name + m.path for m in subject.members_of(call))
    return {
        "heading": declare(function.result, f"{function.name}({parameters})"),
        "arguments": [_argument(plan, vtype, place) for vtype, place in pairs]
        + [f"HARNESS_NUMBER({member})" for member in members],
        "result": result and local_code(plan, result, "statec_result", _VALUE),
    }


def _argument(plan: Plan, vtype: ValueType, place: str) -> str:
    """An event goes by its name, which stays the same when a version adds another event."""
    if is_event_type(plan.machine, vtype):
        return read_code(
            ValueType(Kind.TEXT, None), f"{plan.names.function('event_name')}({place})"
        )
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


def _read(plan: Plan, field: Field) -> str:
    """What lies behind a null pointer has no value, nor has the data of an inactive state."""
    machine, is_own = plan.machine, field.group == "state"
    ends = [step.start() for step in re.finditer(r"->", field.name)]
    for variable in machine.states[field.owner].data if is_own else machine.fields:
        if not variable.type.dimensions and field.own_name.startswith(f"{variable.name}["):
            ends.insert(0, field.name.index("["))
    needs = [active_code(plan, field.owner)] if is_own else []
    needs += (place_code(plan, replace(field, name=field.name[:end])) for end in ends)
    guards = "".join(f"if (!{need}) return harness_none(); " for need in needs)
    return f"{guards}return {read_code(field.vtype, place_code(plan, field))};"


def _timers(subject: Subject) -> Iterator[str]:
    plan, layout = subject.plan, subject.plan.layout

    def reading(state: str, is_counting: str, left: str) -> str:
        test = f"{active_code(plan, state)} && {is_counting}"
        return f"return {test} ? HARNESS_NUMBER({left}) : harness_none();"

    for timer in subject.timers:
        is_counting = f"!{layout.cell(timer.fired)}" if timer.fired else "true"
        yield reading(timer.transition.source, is_counting, layout.cell(timer.countdown))
    for named in subject.named_timers:
        place = layout.timer(named)
        yield reading(named.owner, f"STATEC_RUNNING({place})", f"{place}.left")
