"""Counts the timers that a spec starts itself, and hands out their timeouts."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from statec.cgen.tree import (
    RETURN,
    Body,
    Function,
    If,
    Line,
    Statement,
    discarded,
    local,
    paragraphs,
    returning,
)
from statec.emit.context import Context, Helpers
from statec.emit.queue import handler_call
from statec.emit.switches import outermost_first
from statec.model.machine import ROOT, NamedTimer, Trigger


def helpers(cx: Context) -> Helpers:
    return {
        cx.names.helper("count_timers"): partial(_count_function, cx),
        cx.names.helper("take_timeout"): partial(_timeout_function, cx),
    }


def count_call(cx: Context) -> str:
    in_time = any(not timer.in_frames for timer in cx.machine.timers.values())
    return cx.call(cx.helper("count_timers"), *([cx.use("dt")] if in_time else []))


def each_live_timer(cx: Context, code: Callable[[NamedTimer], Body]) -> list[Statement]:
    """The machine's timers, then those of the active states."""

    def own(state: str) -> list[Statement]:
        return [line for timer in cx.machine.timers_by_state.get(state, ()) for line in code(timer)]

    return [*own(ROOT), *outermost_first(cx, ROOT, own)]


def drop_timeouts(cx: Context) -> list[Statement]:
    """Discards the timeouts that still wait after a livelock."""

    def drop(timer: NamedTimer) -> Body:
        is_heard = cx.plan.is_heard(Trigger.TIMEOUT, timer.key)
        take = discarded(f"statec_take_timeout(&{cx.layout.timer(timer)}.status)")
        return [take] if is_heard else []

    return each_live_timer(cx, drop)


def _count_function(cx: Context) -> Function:
    ran_out, reports = cx.names.free("ran_out"), cx.needs.settles_timeouts

    def count(timer: NamedTimer) -> Body:
        call = cx.code.timer_call(timer, "count", "1" if timer.in_frames else "dt")
        return [Line(f"{ran_out} |= {call};") if reports else discarded(call)]

    body, doc = each_live_timer(cx, count), "Counts the named timers down."
    in_time = any(not timer.in_frames for timer in cx.machine.timers.values())
    dt = [f"{cx.machine.clock.c_type} dt"] if in_time else []
    # A test that a timer's state is active mostly shows that the machine runs.
    owners = cx.machine.timers_by_state.keys()
    is_implied = owners.isdisjoint([ROOT, *cx.tree.resting]) and not cx.machine.root.has_regions
    check = [] if is_implied else [cx.unless_running(returning("false") if reports else RETURN)]
    if not reports:
        return cx.function(paragraphs(check, body), *dt, doc=doc)
    body = [local(f"bool {ran_out} = false;"), *body, returning(ran_out)]
    body = paragraphs(check, body)
    return cx.function(body, *dt, result="bool", doc=f"{doc} Returns true if one has run out.")


def _timeout_function(cx: Context) -> Function:
    def take(timer: NamedTimer) -> Body:
        if not cx.plan.is_heard(Trigger.TIMEOUT, timer.key):
            return []
        handle = discarded(handler_call(cx, cx.plan.signal(Trigger.TIMEOUT, timer.key)))
        return [
            If(
                f"statec_take_timeout(&{cx.layout.timer(timer)}.status)",
                [handle, returning("true")],
            )
        ]

    doc = "Handles the first timeout that waits. Returns false if there is none."
    return cx.function([*each_live_timer(cx, take), returning("false")], result="bool", doc=doc)
