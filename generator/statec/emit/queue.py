"""The functions that put events in the queue."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from statec.cgen.tree import (
    RETURN,
    Block,
    Body,
    Function,
    If,
    Line,
    Statement,
    counting,
    discarded,
    local,
    returning,
)
from statec.emit.context import Context, Helpers
from statec.model.machine import Trigger
from statec.plan.signals import Signal

QUEUE = "&self->queue, self->waiting, sizeof self->waiting[0]"  # as the runtime takes it
_LENGTH = "STATEC_LENGTH(self->waiting)"


def helpers(cx: Context) -> Helpers:
    typed = (signal for signal in cx.plan.signals if signal.parameters)
    return {
        cx.names.helper("raise_signal"): partial(_signal_function, cx),
        cx.names.helper("queue"): partial(_queue_function, cx),
        **{
            cx.names.helper("queue", signal.subject): partial(_typed_function, cx, signal)
            for signal in typed
        },
    }


def runtime_function(cx: Context, verb: str) -> str:
    return f"statec_{'fifo' if cx.needs.only_sends else 'queue'}_{verb}"


def handler_call(cx: Context, signal: Signal, keep: str = "", arguments: Sequence[str] = ()) -> str:
    return cx.call(cx.helper(*signal.handler), *([keep] if signal.is_deferred else []), *arguments)


def raise_signal(cx: Context, trigger: Trigger, subject: str) -> Line:
    return cx.run(cx.helper("raise_signal"), cx.names.signal(trigger, subject))


def added(cx: Context, signal: Signal, why: str) -> str:
    """Queues the event whose parameters are in scope, and is true if there was room."""
    call = cx.code.post(signal.subject, why, [cx.use(p.name) for p in signal.parameters])
    return call if signal.parameters else f"{call} != NULL"


def deferred(cx: Context, signal: Signal) -> str:
    return added(cx, signal, cx.use(cx.names.free("keep")))


def _why(cx: Context) -> list[str]:
    """The parameter that says why an event waits, if there can be more than one reason."""
    return [] if cx.needs.only_sends else [cx.names.free("why")]


def _queue_function(cx: Context) -> Function:
    type_, event, place = map(cx.names.free, ("type", "event", "place"))
    pointer = f"{cx.layout.queued_type} *"
    room, find_room = _LENGTH, list[Statement]()
    if cx.plan.spare_places and cx.machine.all_events:
        first = cx.plan.signals_of(Trigger.DONE, Trigger.CHANGED)[0]
        has_spare = f"{type_} >= {cx.names.signal(first.trigger, first.subject)}"
        room = cx.names.free("room")
        find_room = [
            local(f"unsigned {room} = {cx.names.private_constant('queue_capacity')};"),
            If(has_spare, [Line(f"{room} = {_LENGTH};")]),
        ]
    arguments = ", ".join([QUEUE, room, *_why(cx), "self"])
    body: Body = [
        *find_room,
        local(f"void *{place} = {runtime_function(cx, 'add')}({arguments});"),
        local(f"{pointer}{event} = ({pointer}){place};"),
        If(f"{event} != NULL", [Line(f"{event}->type = {type_};")]),
        returning(event),
    ]
    parameters = (*(f"StatecWait {why}" for why in _why(cx)), f"{cx.layout.signal_type} {type_}")
    doc = "Puts an event in the queue. Returns NULL, after a fault, if that is full."
    return cx.function(body, *parameters, result=pointer, inline=cx.plan.inlining.queue, doc=doc)


def _typed_function(cx: Context, signal: Signal) -> Function:
    event = cx.names.free("event")
    add = cx.call(cx.helper("queue"), *_why(cx), cx.names.event(signal.subject))
    args = f"{event}->args.{signal.subject}"
    body: Body = [
        local(f"{cx.layout.queued_type} *{event} = {add};"),
        If(f"{event} != NULL", [Line(f"{args}.{p.name} = {p.name};") for p in signal.parameters]),
        returning(f"{event} != NULL"),
    ]
    reason = (f"StatecWait {why}" for why in _why(cx))
    return cx.function(body, *reason, *cx.parameters(signal.parameters), result="bool")


def _signal_function(cx: Context) -> Function:
    type_, i = map(cx.names.free, ("type", "i"))
    is_waiting = If(f"self->waiting[{i}].type == {type_}", [RETURN])
    body: Body = [
        If(
            f"self->queue.count >= {cx.names.private_constant('queue_capacity')}",
            [Block([is_waiting], counting(i, "self->queue.raised"))],
        ),
        discarded(cx.call(cx.helper("queue"), "STATEC_RAISED", type_)),
    ]
    doc = "Raises a `done` or a `changed`. A full queue takes it too, unless it is there already."
    return cx.function(body, f"{cx.layout.signal_type} {type_}", doc=doc)
