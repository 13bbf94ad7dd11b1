"""Starts, counts down, tests and restarts timers."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction

from statec.cgen.tree import Condition, If, Line, Statement, comparison, local
from statec.emit.context import Context
from statec.model.machine import Trigger
from statec.plan.names import numbered
from statec.plan.timers import Timer
from statec.syntax import c_ast as c

_UNSIGNED_TICKS = ("uint8_t", "uint16_t", "uint32_t")
_NARROW_INTEGER = re.compile(r"u?int(8|16|32)_t|bool|((un)?signed ?)?(char|short|int|long)?")
_WIDE_OR_REAL = ("int64_t", "uint64_t", "float", "double")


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
    return f"STATEC_DURATION(self, {cx.code.expression(widened(cx, amount))})"


def widened(cx: Context, ticks: c.Expr) -> c.Expr:
    """The expression with its products and left shifts in 64 bits, so that an overflow shows.

    What stands under `-` or `%` is left alone, since it may be meant to wrap.
    """

    def type_of(node: c.Expr) -> str:
        """As far as it matters here; "?" if only the C compiler knows."""
        match node:
            case c.Literal(text=text):
                return "int" if text.rstrip("uU").isdigit() else "double" if "." in text else "?"
            case c.Paren():
                return type_of(node.inner)
            case c.Cast():
                return cx.code.declaration(node.type)
            case c.Binary(op="<<" | ">>"):
                return type_of(node.left)
            case c.Binary(op="*" | "/" | "+" | "-" | "%"):
                types = (type_of(node.left), type_of(node.right))
                other = "int" if all(map(_NARROW_INTEGER.fullmatch, types)) else "?"
                return next((each for each in types if each in _WIDE_OR_REAL), other)
        return cx.code.declared_type(node) or "?"

    def cast(node: c.Expr) -> c.Expr:
        operand = c.Paren(node.span, node) if isinstance(node, c.Binary) else node
        return c.Cast(node.span, c.CType(node.span, "int64_t"), operand)

    if isinstance(ticks, c.Paren):
        return replace(ticks, inner=widened(cx, ticks.inner))
    if not isinstance(ticks, c.Binary) or ticks.op not in ("*", "<<", "+", "/"):
        return ticks
    right = widened(cx, ticks.right) if ticks.op in ("*", "+") else ticks.right
    ticks = replace(ticks, left=widened(cx, ticks.left), right=right)
    if ticks.op in ("+", "/") or type_of(ticks) in _WIDE_OR_REAL:
        return ticks
    if _NARROW_INTEGER.fullmatch(type_of(ticks.left)):
        return replace(ticks, left=cast(ticks.left))
    if ticks.op == "*" and _NARROW_INTEGER.fullmatch(type_of(right)):
        return replace(ticks, right=cast(right))
    # A cast would drop the fraction of a value that turns out to be a float.
    one = cast(c.Literal(ticks.span, "1"))
    return replace(ticks, left=c.Binary(ticks.span, "*", one, ticks.left))
