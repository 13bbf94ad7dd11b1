"""Starts, counts down, tests and restarts timers."""

from __future__ import annotations

from statec.cgen.tree import Condition, If, Line, Note, Statement, comparison, discarded, local
from statec.emit.context import Context
from statec.emit.durations import duration
from statec.plan.names import numbered
from statec.plan.timers import Timer


def start(cx: Context, state: str) -> list[Statement]:
    timers = cx.plan.timers.by_state.get(state, ())
    return [*(line for timer in timers for line in start_timer(cx, timer)), *mark_fresh(cx, state)]


def start_timer(cx: Context, timer: Timer) -> list[Statement]:
    time = _duration(cx, timer)
    if cx.plan.timers.takes_carry(timer):
        time = f"statec_carry{'' if timer.is_float else '_ticks'}({time}, self->late)"
    return _set(cx, timer, time)


def _set(cx: Context, timer: Timer, time: str) -> list[Statement]:
    """Sets the countdown, and clears what the timer's last run has left."""
    cell, flags = cx.layout.cell, (timer.fired, timer.overdue)
    return [
        Line(f"{cell(timer.countdown)} = {time};", timer.transition.span),
        *(Line(f"{cell(flag)} = false;") for flag in flags if flag),
        *([Line(f"{cell(timer.late)} = 0;")] if timer.late else []),
    ]


def mark_fresh(cx: Context, state: str) -> list[Statement]:
    fresh = cx.plan.timers.fresh.get(state)
    return [Line(f"{cx.layout.cell(fresh)} = true;")] if fresh else []


def elapsed(cx: Context, state: str, *, in_frames: bool = False) -> str:
    """What this frame takes off a state's timers."""
    step = "1U" if in_frames else cx.use("dt")
    zero = "0.0f" if cx.machine.clock.is_float(in_frames) else "0U"
    fresh = cx.plan.timers.fresh.get(state)
    return f"{cx.layout.cell(fresh)} ? {zero} : {step}" if fresh else step


def count_down(cx: Context, timer: Timer, *, is_tried: bool) -> list[Statement]:
    """Takes this frame off the timer, and keeps its lateness if the transition needs that."""
    left = cx.layout.cell(timer.countdown)
    step = elapsed(cx, timer.transition.source, in_frames=timer.duration.in_frames)
    count = f"{left} -= {step}" if timer.is_float else f"statec_count_down(&{left}, {step})"
    late = lateness(cx, timer)
    overdue = cx.layout.cell(timer.overdue) if timer.overdue else ""
    code: list[Statement]
    if timer.late:
        # The countdown stops at zero, so an `every` adds up the rest to keep its period.
        code = [Line(f"{late} += {count};")]
        has_no_lateness, reason = f"!{overdue}", "it was not due before"
    elif is_tried and late and not timer.countdown_holds_lateness:
        code = [Line(f"{count};")] if timer.is_float else []
        const, value = "" if overdue else "const ", f"-{left}" if timer.is_float else count
        code.append(local(f"{const}{cx.machine.clock.c_type} {late} = {value};"))
        has_no_lateness, reason = overdue, "it fell due earlier"
    else:
        return [Line(f"{count};") if timer.is_float else discarded(count)]
    if overdue:
        code.append(If(has_no_lateness, [Line(f"{late} = 0;"), Note(reason, trailing=True)]))
        code.append(Line(f"{overdue} = {due_terms(cx, timer)[-1]};"))
    return code


def due_terms(cx: Context, timer: Timer) -> list[Condition | str]:
    test = ("<=", "0.0f") if timer.is_float else ("==", "0U")
    due = comparison(cx.layout.cell(timer.countdown), *test)
    return [f"!{cx.layout.cell(timer.fired)}", due] if timer.fired else [due]


def restart(cx: Context, timer: Timer) -> list[Statement]:
    """Sets an `every` timer to the next point of its grid."""
    left, period = cx.layout.cell(timer.countdown), _duration(cx, timer)
    if timer.is_float:
        period = f"statec_next_period({left}, {period})"
    elif late := lateness(cx, timer):
        period = f"statec_next_tick({late}, {period})"
    return _set(cx, timer, period)


def lateness(cx: Context, timer: Timer) -> str | None:
    """The C for how late the timer is, if its transition needs that."""
    if timer.late:
        return cx.layout.cell(timer.late)
    if not timer.uses_lateness:
        return None
    if timer.countdown_holds_lateness:
        return f"-{cx.layout.cell(timer.countdown)}"
    return cx.names.state_local(numbered("late", timer.number), timer.transition.source)


def _duration(cx: Context, timer: Timer) -> str:
    return duration(cx.code, timer.duration.amount, timer.is_float)
