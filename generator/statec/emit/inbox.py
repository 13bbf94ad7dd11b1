"""The public functions that hand a machine an event."""

from __future__ import annotations

from collections.abc import Iterator

from statec.cgen.tree import Case, Function, If, Statement, Switch, local, returning
from statec.emit.context import Context
from statec.emit.handlers import handler_body
from statec.emit.settling import as_step, not_reentered
from statec.emit.waiting import handler_call, queued_test
from statec.model.machine import Trigger
from statec.plan.signals import Signal


def event_functions(cx: Context) -> Iterator[Function]:
    signals = cx.plan.signals_of(Trigger.ON)
    for event, signal in zip(cx.machine.events, signals, strict=True):
        name = cx.names.event_function(event.name)
        parameters = [cx.self_parameter, *cx.parameters(event.parameters)]
        yield Function(name, "bool", parameters, _on_event(cx, signal), event.doc, public=True)
    if signals:
        yield _dispatch_function(cx, signals)


def _on_event(cx: Context, signal: Signal) -> list[Statement]:
    if not cx.needs.wraps_steps:
        return handler_body(cx, signal)
    taken = cx.names.free("taken")
    handle = handler_call(cx, signal, "STATEC_KEPT", [p.name for p in signal.parameters])
    body = [*as_step(cx, [local(f"const bool {taken} = {handle};")]), returning(taken)]
    if cx.needs.queue:
        body.insert(0, If("self->queue.busy", [returning(queued_test(cx, signal, "STATEC_SENT"))]))
    else:
        body = [*not_reentered(cx, returning("false")), *body]
    return body


def _dispatch_function(cx: Context, signals: list[Signal]) -> Function:
    names, event = cx.names, cx.names.free("event")
    cases = []
    for signal in signals:
        arguments = [f"{event}->args.{signal.subject}.{p.name}" for p in signal.parameters]
        call = cx.call(names.event_function(signal.subject), *arguments)
        cases.append(Case([names.event(signal.subject)], [returning(call)]))
    body = [Switch(f"{event}->type", [*cases, Case((), [returning("false")])])]
    parameters = [cx.self_parameter, f"const {names.event_type} *{event}"]
    doc = "The same, for an event from a queue of your own."
    return Function(names.function("dispatch"), "bool", parameters, body, doc, public=True)
