"""One frame: the timers, `update` actions and polled transitions of the active states."""

from __future__ import annotations

from functools import partial

from statec.cgen.skips import resolve_skips
from statec.cgen.tree import (
    RETURN,
    Body,
    Function,
    If,
    Label,
    Line,
    Note,
    Skip,
    Statement,
    paragraphs,
    scoped,
)
from statec.emit import children, moves, timers
from statec.emit.context import Context, Helpers
from statec.emit.named_timers import count_call
from statec.emit.priority import branches, in_order
from statec.emit.switches import outermost_first
from statec.model.machine import ROOT, Effect, Trigger
from statec.plan.moves import Move
from statec.plan.names import snake
from statec.plan.paths import may_keep_source


def helpers(cx: Context) -> Helpers:
    parts = cx.plan.frames.parts
    return {cx.names.helper("frame", name): partial(_part_function, cx, name) for name in parts}


def frame_body(cx: Context) -> list[Statement]:
    own = _turn(cx, ROOT)
    inside = _turns_inside(cx, ROOT)
    needs_check = own or (inside and cx.machine.root.has_regions)
    check = [cx.unless_running(RETURN)] if needs_check else []
    is_counted_here = cx.machine.timers and not cx.needs.settles_timeouts
    count = [Line(f"{count_call(cx)};")] if is_counted_here else []
    return resolve_skips(paragraphs(count, check, own, inside))


def _part_function(cx: Context, parent: str) -> Function:
    cx.may_ignore("self", "dt")
    body = resolve_skips(paragraphs(_turn(cx, parent), _turns_inside(cx, parent)))
    doc = f"Runs one frame of {parent} and the states inside it."
    return cx.function(body, f"{cx.machine.clock.c_type} dt", doc=doc)


def _turns_inside(cx: Context, outer: str) -> list[Statement]:
    def call(name: str) -> Body:
        is_part = name in cx.plan.frames.parts
        return [cx.run(cx.helper("frame", name), cx.use("dt"))] if is_part else []

    def label(region: str) -> Body:
        return [Label(_label(region)), Note(region)]

    return outermost_first(cx, outer, partial(_turn, cx), label, call)


def _turn(cx: Context, state: str) -> list[Statement]:
    if (own := cx.plan.frames.moves.get(state)) is None:
        return []
    tried = {move.transition for move in own}
    counted = cx.plan.timers.by_state.get(state, ())
    code = [
        *(s for t in counted for s in timers.count_down(cx, t, is_tried=t.transition in tried)),
        *cx.code.actions(cx.machine.states[state].update),
        *children.update(cx, cx.machine.states[state], partial(timers.elapsed, cx, state)),
        *in_order(cx, own, partial(_take, cx), partial(_timed, cx)),
    ]
    # A `goto` to a later region must not jump over a declaration.
    return scoped(code) if cx.tree.has_regions else code


def _take(cx: Context, move: Move, late: str | None = None) -> list[Statement]:
    if move.transition.effect is Effect.STAY:
        return moves.take(cx, move)
    region = cx.plan.frames.region_after(move)
    return [*moves.take(cx, move, late), Skip(_label(region)) if region else Skip()]


def _timed(cx: Context, move: Move) -> Body:
    t, timer = move.transition, cx.plan.timers.by_transition[move.transition]
    due = timers.due_terms(cx, timer)
    if t.trigger is Trigger.AFTER:

        def spent(each: Move) -> Body:
            flag = timer.fired if may_keep_source(cx.machine, each.transition) else None
            spend = [Line(f"{cx.layout.cell(flag)} = true;")] if flag else []
            return [*spend, *_take(cx, each, timers.lateness(cx, timer))]

        return branches(cx, move, due, spent)

    # An action that stays can change the period. A move can hand the timer's cell on.
    restart = timers.restart(cx, timer)
    stays = [each.transition.effect is Effect.STAY for each in move.branches]

    def with_restart(each: Move) -> Body:
        is_stay = each.transition.effect is Effect.STAY
        return [*_take(cx, each), *restart] if is_stay else [*restart, *_take(cx, each)]

    if all(stays):
        body = [*branches(cx, move, (), partial(_take, cx)), *restart]
    elif move.otherwise:
        body = branches(cx, move, (), with_restart, restart)
    else:
        body = [*restart, *branches(cx, move, (), partial(_take, cx))]
    return [If(due[0], body)]


def _label(region: str) -> str:
    return f"region_{snake(region)}"
