"""Handles a signal, and the public functions that hand a machine an event."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from statec.cgen.tree import (
    Body,
    Case,
    Function,
    If,
    Line,
    Statement,
    ends_in_jump,
    enum_switch,
    local,
    paragraphs,
    returning,
)
from statec.emit import moves, queue
from statec.emit.conflicts import conflict_handler
from statec.emit.context import Context, Helpers
from statec.emit.priority import in_order
from statec.emit.reactions import event_parameter
from statec.emit.settling import as_step, is_waiting, not_reentered, while_busy
from statec.emit.switches import innermost_first, select_inside
from statec.model.machine import ROOT, Trigger
from statec.plan.inlining import Inline
from statec.plan.signals import Signal

_DOCS = {
    Trigger.ALWAYS: "One round of `always` transitions. Returns false if none applies.",
    Trigger.CHANGED: "Tells the active states that {} has a new value.",
    Trigger.DONE: "Tells the active states that {} has finished.",
    Trigger.TIMEOUT: "Tells the active states that {} has run out.",
}


def helpers(cx: Context) -> Helpers:
    handlers: Helpers = {
        cx.names.helper(*signal.handler): partial(_handler_function, cx, signal)
        for signal in cx.plan.signals
    }
    return {**handlers, cx.names.helper("take_from_host"): partial(_step_function, cx)}


def on_event(cx: Context, event: str) -> Body:
    if event in cx.plan.reactions.events:
        return [returning(_plain_event(cx, cx.names.event(event)))]
    signal = cx.plan.signal(Trigger.ON, event)
    if not cx.needs.wraps_steps:
        return _handler(cx, signal)
    handle = queue.handler_call(cx, signal, "STATEC_KEPT", [p.name for p in signal.parameters])
    return _step(cx, handle, lambda: queue.added(cx, signal, "STATEC_SENT"))


def _plain_event(cx: Context, event: str) -> str:
    return cx.call(cx.helper("take_from_host" if cx.needs.wraps_steps else "take_event"), event)


def _is_event(cx: Context, number: str) -> str:
    return f"(unsigned){number} < (unsigned){cx.names.num_events}"


def _step_function(cx: Context) -> Function:
    event = cx.names.free("event")

    def add() -> str:
        why = [] if cx.needs.only_sends else ["STATEC_SENT"]
        call = cx.call(cx.helper("queue"), *why, f"({cx.layout.signal_type}){event}")
        return (
            f"{_is_event(cx, event)} && {call} != NULL"
            if cx.plan.unknown_event_is_harmless
            else f"{call} != NULL"
        )

    body = _step(cx, cx.call(cx.helper("take_event"), event), add)
    doc = "Handles an event from the host, and all that follows from it."
    return cx.function(body, event_parameter(cx), result="bool", inline=Inline.FOR_SPEED, doc=doc)


def _step(cx: Context, handle: str, add: Callable[[], str]) -> Body:
    """Handles an event now, or adds it to the queue if a step is under way."""
    taken = cx.names.free("taken")
    if cx.needs.queue:
        check: Body = [If("self->queue.busy", [returning(add())])]
    else:
        check = not_reentered(cx, returning("false"))
    if not cx.plan.settles_only_queue:
        step = as_step(cx, [local(f"const bool {taken} = {handle};")])
    else:
        settle = Line(f"{taken} = {cx.call(cx.helper('then_settle'), taken)};")
        step = while_busy(cx, [local(f"bool {taken} = {handle};"), If(is_waiting(cx), [settle])])
    return [*check, *step, returning(taken)]


def dispatch(cx: Context) -> Body:
    names, event = cx.names, cx.names.free("event")
    cases = []
    plain = cx.plan.reactions.events
    for each in (each for each in cx.machine.events if each.name not in plain):
        arguments = [f"{event}->args.{each.name}.{p.name}" for p in each.parameters]
        call = cx.call(names.event_function(each.name), *arguments)
        cases.append(Case([names.event(each.name)], [returning(call)]))
    rest = _plain_event(cx, f"{event}->type") if plain else "false"
    if plain and cx.needs.settles and not cx.plan.unknown_event_is_harmless:
        rest = f"{_is_event(cx, f'{event}->type')} && {rest}"
    otherwise = [returning(rest)]
    return [enum_switch(f"{event}->type", [*cases, Case((), otherwise)])] if cases else otherwise


def _handler_function(cx: Context, signal: Signal) -> Function:
    keep = [f"StatecWait {cx.names.free('keep')}"] if signal.is_deferred else []
    doc = _DOCS.get(signal.trigger, "").format(" or ".join(signal.alike))
    parameters = [*keep, *cx.parameters(signal.parameters)]
    return cx.function(_handler(cx, signal), *parameters, result="bool", doc=doc)


def _handler(cx: Context, signal: Signal) -> list[Statement]:
    """Returns true if a state took the signal, or deferred it."""
    cx.may_ignore(*([] if signal.choices else ["self"]))
    cx.may_ignore(*([cx.names.free("keep")] if signal.is_deferred else []))
    cx.may_ignore(*(parameter.name for parameter in signal.parameters))
    body = conflict_handler(cx, signal) if signal.may_conflict else _first_taker(cx, signal)
    if (event := cx.names.free("event")) in cx.code.read:
        type_ = f"const {cx.names.event_kind_type} {event} = {cx.names.event(signal.subject)};"
        body.insert(0, local(type_))
    return body


def _first_taker(cx: Context, signal: Signal) -> list[Statement]:

    def own(state: str) -> list[Statement]:
        if not (choice := signal.choices.get(state)):
            return []
        deferring = [returning(queue.deferred(cx, signal))] if choice.defers else []
        return [*in_order(cx, choice.moves, partial(moves.take_and_return, cx)), *deferring]

    refuse = returning("false")
    # A timeout is handed out only while its timer's state is active.
    outer = cx.machine.timers[signal.subject].owner if signal.trigger is Trigger.TIMEOUT else ROOT
    body = select_inside(cx, outer, innermost_first(cx, outer, own))
    if outer != ROOT:
        cx.may_ignore("self")
        body += [] if ends_in_jump(body) else own(outer)
    elif ROOT in signal.choices:
        body = paragraphs([cx.unless_running(refuse)], body, own(ROOT))
    return body if ends_in_jump(body) else [*body, refuse]
