"""The waiting room: the calls that put events in it, and the names of what takes them out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from statec.cgen.tree import (
    RETURN,
    Block,
    Function,
    If,
    Line,
    Statement,
    counting,
    local,
    returning,
)
from statec.emit.context import Context
from statec.model.machine import Trigger
from statec.plan.signals import Signal

SLOTS = "&self->queue, self->waiting, sizeof self->waiting[0]"


def signal_constant(cx: Context, trigger: Trigger, subject: str) -> str:
    if trigger is Trigger.ON:
        return cx.names.event(subject)
    return cx.names.private_constant(trigger.value, subject)


def handler_name(cx: Context, signal: Signal) -> str:
    if signal.trigger is Trigger.ON:
        return cx.names.helper("handle", signal.subject)
    return cx.names.helper("take", signal.trigger.value, signal.subject)


def handler_call(cx: Context, signal: Signal, keep: str, arguments: Sequence[str]) -> str:
    return cx.call(handler_name(cx, signal), *([keep] if signal.deferrers else []), *arguments)


def raise_signal(cx: Context, trigger: Trigger, subject: str) -> Line:
    return cx.run(cx.names.helper("signal"), signal_constant(cx, trigger, subject))


def queued_test(cx: Context, signal: Signal, why: str) -> str:
    """Queues the event whose parameters are in scope, and is true if there was room."""
    call = cx.snippets.post(signal.subject, why, [p.name for p in signal.parameters])
    return call if signal.parameters else f"{call} != NULL"


def keep_call(cx: Context, signal: Signal) -> str:
    return queued_test(cx, signal, cx.names.free("keep"))


def queue_functions(cx: Context) -> Iterator[Function]:
    names = cx.names
    why, type_, event, slot = map(names.free, ("why", "type", "event", "place"))
    slot_type = names.private_type("Waiting")
    room = "STATEC_LENGTH(self->waiting)"
    if cx.plan.spare_places:
        yield _signal_function(cx)
        room = names.private_constant("queue_capacity")
    add = f"statec_queue_add({SLOTS}, {room}, {why}, self)"
    body: list[Statement] = [
        local(f"void *{slot} = {add};"),
        local(f"{slot_type} *{event} = ({slot_type} *){slot};"),
        If(f"{event} != NULL", [Line(f"{event}->type = {type_};")]),
        returning(event),
    ]
    parameters = (f"StatecWait {why}", f"{cx.plan.signal_storage} {type_}")
    comment = "Puts an event in the queue. Returns NULL, after a fault, if that is full."
    name = names.helper("queue")
    yield cx.helper(name, body, *parameters, result=f"{slot_type} *", comment=comment)

    for signal in (s for s in cx.plan.signals if s.parameters):
        add = cx.call(name, why, names.event(signal.subject))
        args = f"{event}->args.{signal.subject}"
        body = [
            local(f"{slot_type} *{event} = {add};"),
            If(
                f"{event} != NULL",
                [Line(f"{args}.{p.name} = {p.name};") for p in signal.parameters],
            ),
            returning(f"{event} != NULL"),
        ]
        typed = (f"StatecWait {why}", *cx.parameters(signal.parameters))
        yield cx.helper(names.helper("queue", signal.subject), body, *typed, result="bool")


def _signal_function(cx: Context) -> Function:
    type_, i, slot = map(cx.names.free, ("type", "i", "place"))
    slot_type = cx.names.private_type("Waiting")
    is_waiting = If(f"self->waiting[{i}].type == {type_}", [RETURN])
    add = f"statec_queue_add({SLOTS}, STATEC_LENGTH(self->waiting), STATEC_RAISED, self)"
    body: list[Statement] = [
        If(
            f"self->queue.count >= {cx.names.private_constant('queue_capacity')}",
            [Block([is_waiting], counting(i, "self->queue.raised"))],
        ),
        local(f"void *{slot} = {add};"),
        If(f"{slot} != NULL", [Line(f"(({slot_type} *){slot})->type = {type_};")]),
    ]
    comment = "Raises a `done` or a `changed`. A full queue still has a place for one of each."
    parameter = f"{cx.plan.signal_storage} {type_}"
    return cx.helper(cx.names.helper("signal"), body, parameter, comment=comment)
