"""Starts, counts down, tests and restarts timers."""

from __future__ import annotations

from fractions import Fraction

from statec.cgen.tree import Condition, If, Line, Statement, comparison, local
from statec.emit.context import Context
from statec.model.machine import Trigger
from statec.plan.names import numbered
from statec.plan.timers import Timer

_UNSIGNED_TICKS = ("uint8_t", "uint16_t", "uint32_t")


def start(cx: Context, state: str) -> list[Statement]:
    code: list[Statement] = []
    for timer in cx.plan.timers.by_state.get(state, ()):
        origin = timer.transition.span
        code.append(Line(f"{cx.layout.cell(timer.countdown)} = {_duration(cx, timer)};", origin))
        if timer.fired:
            code.append(Line(f"{cx.layout.cell(timer.fired)} = false;"))
        code += _on_time(cx, timer)
    return code


def _on_time(cx: Context, timer: Timer) -> list[Statement]:
    """Marks a timer that was just set as not late."""
    if not timer.late:
        return []
    code: list[Statement] = [Line(f"{cx.layout.cell(timer.late)} = 0;")]
    if timer.duration.in_frames and not isinstance(timer.duration.amount, Fraction):
        # Zero frames means the next one, which must not count as a frame late.
        left = cx.layout.cell(timer.countdown)
        code.append(If(f"{left} == 0", [Line(f"{left} = 1;")]))
    return code


def count_down(cx: Context, timer: Timer, *, is_tried: bool) -> Line:
    left = cx.layout.cell(timer.countdown)
    if timer.is_float:
        return Line(f"{left} -= {cx.use('dt')};")
    elapsed = "1" if timer.duration.in_frames else cx.use("dt")
    count = f"statec_count_down(&{left}, {elapsed});"
    # The countdown stops at zero, so an `every` needs the rest of the frame to stay on its grid.
    if timer.late:
        return Line(f"{cx.layout.cell(timer.late)} += {count}")
    if is_tried and (late := _lateness(cx, timer)):
        return local(f"const uint32_t {late} = {count}")
    return Line(count)


def due_terms(cx: Context, timer: Timer) -> list[Condition | str]:
    test = ("<=", "0.0f") if timer.is_float else ("==", "0")
    due = comparison(cx.layout.cell(timer.countdown), *test)
    return [f"!{cx.layout.cell(timer.fired)}", due] if timer.fired else [due]


def restart(cx: Context, timer: Timer) -> list[Statement]:
    """Sets an `every` timer to the next point of its grid."""
    left, period = cx.layout.cell(timer.countdown), _duration(cx, timer)
    if timer.is_float:
        period = f"statec_next_period({left}, {period})"
    elif late := _lateness(cx, timer):
        period = f"statec_next_tick({late}, {period})"
    return [Line(f"{left} = {period};", timer.transition.span), *_on_time(cx, timer)]


def _lateness(cx: Context, timer: Timer) -> str | None:
    if timer.late:
        return cx.layout.cell(timer.late)
    if timer.transition.trigger is not Trigger.EVERY or timer.duration.in_frames:
        return None
    source = timer.transition.source
    place = cx.plan.timers.by_state[source].index(timer)
    return cx.names.state_local(numbered("late", place), source)


def _duration(cx: Context, timer: Timer) -> str:
    amount = timer.duration.amount
    if isinstance(amount, Fraction):
        return f"{float(amount)!r}f" if timer.is_float else f"{int(amount)}U"
    if timer.is_float:
        return cx.code.as_float(amount)
    if cx.code.declared_type(amount) in _UNSIGNED_TICKS:
        return cx.code.expression(amount)
    return f"STATEC_DURATION(self, {cx.code.expression(amount)})"
