"""One frame: the timers, `update` actions and polled transitions of the active states."""

from __future__ import annotations

from functools import partial

from statec.cgen.skips import resolve_skips
from statec.cgen.tree import (
    RETURN,
    Body,
    If,
    Label,
    Line,
    Note,
    Skip,
    Statement,
    guarded,
    paragraphs,
    scoped,
)
from statec.emit import moves, timers
from statec.emit.context import Context
from statec.emit.priority import in_order
from statec.emit.switches import outermost_first
from statec.model.machine import ROOT, Effect, Trigger
from statec.plan.moves import Move
from statec.plan.names import snake


def frame_body(cx: Context) -> list[Statement]:
    own = _turn(cx, ROOT)
    inside = outermost_first(cx, ROOT, partial(_turn, cx), lambda r: [Label(_label(r)), Note(r)])
    needs_check = own or (inside and cx.machine.root.has_regions)
    check = [cx.unless_running(RETURN)] if needs_check else []
    return resolve_skips(paragraphs(check, own, inside))


def _turn(cx: Context, state: str) -> list[Statement]:
    if (own := cx.plan.frames.moves.get(state)) is None:
        return []
    tried = {move.transition for move in own}
    code = [
        *(
            timers.count_down(cx, timer, is_tried=timer.transition in tried)
            for timer in cx.plan.timers.by_state.get(state, ())
        ),
        *cx.code.actions(cx.machine.states[state].update),
        *in_order(cx, own, partial(_take, cx), partial(_timed, cx)),
    ]
    # A `goto` to a later region must not jump over a declaration.
    return scoped(code) if cx.tree.has_regions else code


def _take(cx: Context, move: Move) -> list[Statement]:
    if move.transition.effect is Effect.STAY:
        return moves.take(cx, move)
    region = cx.plan.frames.region_after(move)
    return [*moves.take(cx, move), Skip(_label(region)) if region else Skip()]


def _timed(cx: Context, move: Move) -> Body:
    t, timer = move.transition, cx.plan.timers.by_transition[move.transition]
    due, body = timers.due_terms(cx, timer), _take(cx, move)
    if t.trigger is Trigger.AFTER:
        spend = [Line(f"{cx.layout.cell(timer.fired)} = true;")] if timer.fired else []
        return [If(cx.code.conjunction(*due, t.guard), [*spend, *body], origin=t.span)]
    restart, body = timers.restart(cx, timer), guarded(cx.code.conjunction(t.guard), body, t.span)
    # An action that stays can change the period. A move can hand the timer's cell on.
    return [If(due[0], [*body, *restart] if t.effect is Effect.STAY else [*restart, *body])]


def _label(region: str) -> str:
    return f"region_{snake(region)}"
