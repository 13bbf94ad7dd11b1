"""Writes the C that puts one machine behind the interface of c/statec_harness.h."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from statec.emit.context import Context, Options
from statec.model.machine import ROOT, Clock, Signature, Trigger
from statec.plan.timers import Cell, Timer
from statec.templating import render
from statec.tools.harness.conversions import expression_code, local_code, read_code, store_code
from statec.tools.harness.slots import Field, Kind, Slot
from statec.tools.harness.subject import Subject

_TEMPLATES = Path(__file__).parent / "templates"
_VALUE = "statec_value"


def adapter_source(subject: Subject, index: int, header: str) -> str:
    """It includes the machine's source. All machines but the first get new names for their
    functions, so that two versions of one can be linked together."""
    cx, machine = Context(subject.plan, Options()), subject.machine
    functions = re.findall(rf"^(?!#).*?\b({cx.names.function()}_\w+)\(", header, re.MULTILINE)
    never = "STATEC_NEVER" if machine.clock is Clock.SECONDS else "STATEC_NEVER_TICKS"
    covered = f"self->stack[statec_n]{'.state' if cx.needs.suspends else ''}"
    return render(
        _TEMPLATES / "adapter.c.j2",
        index=index,
        machine=machine,
        names=cx.names,
        time_type=cx.time_type,
        renamed=[f for f in dict.fromkeys(functions) if index and f not in machine.externs],
        calls=[_host_function(cx, subject, call) for call in machine.calls],
        traced=len(subject.traced),
        events=[_event(subject, event) for event in machine.events],
        writes=[_write(field) for field in subject.fields],
        setters=[_setter(subject, field) for field in subject.fields],
        reads=[_read(cx, field) for field in subject.fields],
        flags=[f"return self->show.{flag};" for flag in machine.show_flags],
        timers=[_timer(cx, timer) for timer in subject.timers],
        forgetting=list(_forgetting(cx, subject)),
        never=never if cx.names.function("next_due") in functions else None,
        covered=covered if cx.needs.stack else None,
        invariants=[
            {"applies": _active(cx, state.name), "condition": cx.snippets.expression(i.condition)}
            for state, i in subject.invariants
        ],
        expressions=[expression_code(cx.plan, e.text, s) for e, s in subject.expressions.items()],
    )


def table_source(count: int) -> str:
    """Defines `harness_adapters` for so many machines."""
    return render(_TEMPLATES / "adapters.c.j2", count=count)


def _host_function(cx: Context, subject: Subject, call: Signature) -> dict[str, object]:
    result = subject.results[call.name]
    parameters = ", ".join([cx.self_parameter, *cx.parameters(call.parameters)])
    returned = cx.snippets.declaration(call.result) if call.result else "void"
    pairs = (
        (Slot(Kind.OPAQUE, None), f"(*{p.name})")
        if (call.name, position) in subject.pointees
        else (subject.arguments[call.name][position], p.name)
        for position, p in enumerate(call.parameters)
    )
    members = (call.parameters[m.position].name + m.path for m in subject.members_of(call.name))
    return {
        "heading": f"{returned} {cx.names.host_function(call.name)}({parameters})",
        "arguments": [read_code(slot, place) for slot, place in pairs]
        + [f"HARNESS_NUMBER({member})" for member in members],
        "result": result and local_code(cx.plan, result, "statec_result", _VALUE),
    }


def _event(subject: Subject, event: Signature) -> dict[str, object]:
    slots = subject.parameters[event.name]
    names = [f"statec_{i}" for i in range(len(slots))]
    return {
        "locals": [
            local_code(subject.plan, slot, names[i], f"statec_values[{i}]")
            for i, slot in enumerate(slots)
        ],
        "call": f"{subject.plan.names.event_function(event.name)}({', '.join(['self', *names])})",
    }


def _write(field: Field) -> str:
    return f"{store_code(field.slot, field.place, _VALUE)} return;" if field.writable else ""


def _setter(subject: Subject, field: Field) -> str:
    if not field.has_setter:
        return ""
    local = local_code(subject.plan, field.slot, "statec_new", _VALUE)
    return f"{local} {subject.plan.names.setter(field.name)}(self, statec_new); return true;"


def _read(cx: Context, field: Field) -> str:
    """What lies behind a null pointer has no value."""
    ends = [step.start() for step in re.finditer(r"->", field.name)]
    for variable in cx.machine.fields:
        if not variable.type.dimensions and field.name.startswith(f"{variable.name}["):
            ends.insert(0, len(variable.name))
    pointers = (replace(field, name=field.name[:end]).place for end in ends)
    guards = "".join(f"if (!{pointer}) return harness_none(); " for pointer in pointers)
    return f"{guards}return {read_code(field.slot, field.place)};"


def _active(cx: Context, state: str) -> str:
    if state == ROOT:
        return f"{cx.call(cx.names.function('state'))} != {cx.names.no_state}"
    return cx.call(cx.names.function("is_in"), cx.names.state(state))


def _timer(cx: Context, timer: Timer) -> str:
    counting = _active(cx, timer.transition.source)
    if timer.fired:
        counting += f" && !{cx.cell(timer.fired)}"
    return f"return {counting} ? HARNESS_NUMBER({cx.cell(timer.countdown)}) : harness_none();"


def _forgetting(cx: Context, subject: Subject) -> Iterator[str]:
    """Timers share their slots, so all are cleared and the live ones put back."""
    if cx.needs.stack:
        unused = f"({cx.needs.stack}U - self->stack_depth) * sizeof self->stack[0]"
        yield f"memset(self->stack + self->stack_depth, 0, {unused});"
    for array, size in cx.plan.timers.sizes.items():
        yield f"{cx.plan.timers.element_types[array]} statec_{array}[{size}] = {{0}};"
    for timer in subject.timers:
        for cell in timer.cells:
            yield _kept(cx, timer, cell)
    for array in cx.plan.timers.sizes:
        yield f"memcpy(self->{array}, statec_{array}, sizeof statec_{array});"


def _kept(cx: Context, timer: Timer, cell: Cell) -> str:
    live = [_active(cx, timer.transition.source)]
    if cell == timer.countdown and timer.transition.trigger is Trigger.AFTER:
        # How far below zero it is makes no difference.
        live += [f"!({cx.cell(cell)} <= 0)", *([f"!{cx.cell(timer.fired)}"] if timer.fired else [])]
    return f"if ({' && '.join(live)}) statec_{cell.array}[{cell.index_}] = {cx.cell(cell)};"
