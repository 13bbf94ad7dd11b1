"""The function that handles plain events: a `switch` on the state, then one on the event."""

from __future__ import annotations

from functools import partial

from statec.cgen.tree import (
    Body,
    Case,
    Function,
    If,
    Statement,
    Switch,
    comparison,
    ends_in_jump,
    enum_switch,
    returning,
)
from statec.emit import moves
from statec.emit.context import Context, Helpers
from statec.emit.priority import in_order
from statec.emit.switches import StateCase, as_cases
from statec.plan.reactions import Reaction


def helpers(cx: Context) -> Helpers:
    parents = (name for name in cx.plan.reactions.by_state if cx.machine.states[name].children)
    return {
        **{
            cx.names.helper("offer_event", name): partial(_parent_function, cx, name)
            for name in parents
        },
        cx.names.helper("take_event"): partial(_handle_function, cx),
    }


def event_parameter(cx: Context) -> str:
    return f"{cx.names.event_kind_type} {cx.names.free('event')}"


def _handle_function(cx: Context) -> Function:
    cx.may_ignore("self", cx.names.free("event"))
    cases = [StateCase(leaves, _reactions(cx, leaves[0])) for leaves in cx.plan.reactions.cases]
    body: Body = [Switch(f"{cx.use('self')}->state", as_cases(cx, cases))] if cases else []
    doc = "Returns true if a state takes the event."
    body = [*body, returning("false")]
    return cx.function(
        body, event_parameter(cx), result="bool", inline=cx.plan.inlining.handle, doc=doc
    )


def _parent_function(cx: Context, state: str) -> Function:
    cx.may_ignore("self")
    body = _reactions(cx, state)
    body = body if ends_in_jump(body) else [*body, returning("false")]
    doc = f"The transitions of {state or 'the machine'}, for an event that no state inside took."
    return cx.function(
        body, event_parameter(cx), result="bool", inline=cx.plan.inlining.react, doc=doc
    )


def _reactions(cx: Context, state: str) -> list[Statement]:
    """Tries a state's own transitions, then its parents'."""
    event = cx.use(cx.names.free("event"))
    cases = [
        Case([cx.names.event(name) for name in reaction.events], _first_taker(cx, reaction))
        for reaction in cx.plan.reactions.by_state.get(state, ())
    ]
    body: list[Statement] = [enum_switch(event, cases)] if cases else []
    if len(cases) == 1 and len(cases[0].labels) == 1:
        body = [If(comparison(event, "==", cases[0].labels[0]), cases[0].body)]
    if (parent := cx.plan.reactions.asked_next.get(state)) is not None:
        body.append(returning(cx.call(cx.helper("offer_event", parent), event)))
    return body


def _first_taker(cx: Context, reaction: Reaction) -> list[Statement]:

    body: list[Statement] = []
    for own in reaction.moves:
        body += [] if ends_in_jump(body) else in_order(cx, own, partial(moves.take_and_return, cx))
    return body
