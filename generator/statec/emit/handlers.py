"""Finds and takes the transition for an event, a `done`, a `changed` or a round of `always`."""

from __future__ import annotations

from statec.cgen.tree import (
    Body,
    Function,
    Statement,
    ends_in_jump,
    paragraphs,
    returning,
)
from statec.emit import moves
from statec.emit.arms import innermost_first, switch_on
from statec.emit.contest import contest_body
from statec.emit.context import Context
from statec.emit.priority import in_order
from statec.emit.waiting import handler_name, keep_call
from statec.model.machine import ROOT, Transition, Trigger
from statec.plan.signals import Signal

_COMMENTS = {
    Trigger.ALWAYS: "One round of `always` transitions. Returns false if none applies.",
    Trigger.CHANGED: "Tells the active states that {} has a new value.",
    Trigger.DONE: "Tells the active states that {} has finished.",
}


def handler_function(cx: Context, signal: Signal) -> Function:
    keep = [f"StatecWait {cx.names.free('keep')}"] if signal.deferrers else []
    parameters = [*keep, *cx.parameters(signal.parameters)]
    name = handler_name(cx, signal)
    comment = _COMMENTS.get(signal.trigger, "").format(signal.subject)
    return cx.helper(name, handler_body(cx, signal), *parameters, result="bool", comment=comment)


def handler_body(cx: Context, signal: Signal) -> list[Statement]:
    """Returns true if a state took the signal, or kept it."""
    if signal.contested:
        return contest_body(cx, signal)

    def taken(transition: Transition) -> Body:
        return [*moves.take(cx, transition), returning("true")]

    def own(state: str) -> list[Statement]:
        code = in_order(cx, signal.listeners.get(state, ()), taken)
        if state in signal.deferrers and not ends_in_jump(code):
            code.append(returning(keep_call(cx, signal)))
        return code

    refuse = returning("false")
    inside = switch_on(cx, cx.active(), innermost_first(cx, ROOT, own))
    if outermost := own(ROOT):
        inside = paragraphs([cx.unless_running(refuse)], inside, outermost)
    return inside if ends_in_jump(inside) else [*inside, refuse]
