"""Writes the C that puts one machine behind the interface of c/statec_harness.h."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from statec.emit.expressions import ExpressionPrinter
from statec.model.machine import ROOT, Signature, Trigger
from statec.plan.interface import Prototype, Role
from statec.plan.plan import Plan
from statec.plan.timers import Cell, Timer
from statec.templating import render
from statec.tools.harness.conversions import expression_code, local_code, read_code, store_code
from statec.tools.harness.subject import Subject
from statec.tools.harness.value_types import Field, Kind, ValueType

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
        events=[_event(subject, event) for event in machine.events],
        writes=[_write(field) for field in subject.fields],
        setters=[_setter(subject, field) for field in subject.fields],
        reads=[_read(plan, field) for field in subject.fields],
        flags=[f"return self->show.{flag};" for flag in machine.show_flags],
        timers=[_timer(plan, timer) for timer in subject.timers],
        forgetting=list(_forgetting(plan, subject)),
        never=machine.clock.never if plan.interface.has(Role.NEXT_DUE) else None,
        covered=plan.layout.covered("statec_n") if plan.needs.stack else None,
        invariants=[
            {"applies": _active(plan, state.name), "condition": printer.expression(i.condition)}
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
        "arguments": [read_code(vtype, place) for vtype, place in pairs]
        + [f"HARNESS_NUMBER({member})" for member in members],
        "result": result and local_code(plan, result, "statec_result", _VALUE),
    }


def _event(subject: Subject, event: Signature) -> dict[str, object]:
    vtypes = subject.parameters[event.name]
    names = [f"statec_{i}" for i in range(len(vtypes))]
    return {
        "locals": [
            local_code(subject.plan, vtype, names[i], f"statec_values[{i}]")
            for i, vtype in enumerate(vtypes)
        ],
        "call": f"{subject.plan.names.event_function(event.name)}({', '.join(['self', *names])})",
    }


def _write(field: Field) -> str:
    return f"{store_code(field.vtype, field.place, _VALUE)} return;" if field.writable else ""


def _setter(subject: Subject, field: Field) -> str:
    if not field.has_setter:
        return ""
    local = local_code(subject.plan, field.vtype, "statec_new", _VALUE)
    return f"{local} {subject.plan.names.setter(field.name)}(self, statec_new); return true;"


def _read(plan: Plan, field: Field) -> str:
    """What lies behind a null pointer has no value."""
    ends = [step.start() for step in re.finditer(r"->", field.name)]
    for variable in plan.machine.fields:
        if not variable.type.dimensions and field.name.startswith(f"{variable.name}["):
            ends.insert(0, len(variable.name))
    pointers = (replace(field, name=field.name[:end]).place for end in ends)
    guards = "".join(f"if (!{pointer}) return harness_none(); " for pointer in pointers)
    return f"{guards}return {read_code(field.vtype, field.place)};"


def _active(plan: Plan, state: str) -> str:
    if state == ROOT:
        return f"{plan.names.function('state')}(self) != {plan.names.no_state}"
    return f"{plan.names.function('is_in')}(self, {plan.names.state(state)})"


def _timer(plan: Plan, timer: Timer) -> str:
    counting = _active(plan, timer.transition.source)
    if timer.fired:
        counting += f" && !{plan.layout.cell(timer.fired)}"
    left = plan.layout.cell(timer.countdown)
    return f"return {counting} ? HARNESS_NUMBER({left}) : harness_none();"


def _forgetting(plan: Plan, subject: Subject) -> Iterator[str]:
    """Timers share their cells, so all are cleared and the live ones put back."""
    if plan.needs.stack:
        unused = f"({plan.needs.stack}U - self->stack_depth) * sizeof self->stack[0]"
        yield f"memset(self->stack + self->stack_depth, 0, {unused});"
    for array, size in plan.timers.sizes.items():
        yield f"{plan.timers.element_types[array]} statec_{array}[{size}] = {{0}};"
    for timer in subject.timers:
        for cell in timer.cells:
            yield _kept(plan, timer, cell)
    for array in plan.timers.sizes:
        yield f"memcpy(self->{array}, statec_{array}, sizeof statec_{array});"


def _kept(plan: Plan, timer: Timer, cell: Cell) -> str:
    live, place = [_active(plan, timer.transition.source)], plan.layout.cell(cell)
    if cell == timer.countdown and timer.transition.trigger is Trigger.AFTER:
        # How far below zero it is makes no difference.
        live.append(f"!({place} <= 0)")
        live += [f"!{plan.layout.cell(timer.fired)}"] if timer.fired else []
    return f"if ({' && '.join(live)}) statec_{cell.array}[{cell.index_}] = {place};"
