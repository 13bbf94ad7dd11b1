"""Resolves time in C: literals such as `200ms`, and what is done with named timers."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from statec.diagnostics import Span
from statec.model.clock import Clock
from statec.model.names import Symbol, SymbolTable
from statec.syntax import c_ast as c
from statec.syntax.durations import literal_in_c

_LARGEST_INT32 = 2**31 - 1


def time_literal(node: c.Literal, names: SymbolTable) -> c.Literal:
    """The same time as a number in the clock's unit."""
    literal = literal_in_c(node.typed)
    assert literal
    amount = names.clock.amount(literal)
    names.clock.check(node.span, node.typed, amount, False, names.problems)
    return replace(node, text=_number(amount, names.clock is Clock.SECONDS))


def literal_wait(node: c.Expr, in_frames: bool, names: SymbolTable) -> c.Literal | None:
    """The duration of a `start`, if it is a plain number or time. It is checked as `after` is."""
    if not isinstance(node, c.Literal) or not (literal := literal_in_c(node.text)):
        return None
    amount = names.clock.amount(literal)
    names.clock.check_wait(node.span, node.text, amount, in_frames, names.problems)
    number = _number(amount, names.clock.is_float(in_frames))
    return c.Literal(node.span, number, node.text)


def note_start(timer: Symbol, name: str, span: Span, in_frames: bool, names: SymbolTable) -> None:
    """A timer's first `start` decides whether it counts time or frames."""
    first_in_frames, first = names.timer_starts.setdefault((timer.owner, name), (in_frames, span))
    if first_in_frames != in_frames:
        now, before = ("frames", "time") if in_frames else ("time", "frames")
        message = f"the timer `{name}` is started with {now} here, and with {before} elsewhere"
        help = f"give both in {before}, or declare a second timer"
        names.problems.error(span, message, help, (first, f"this counts {before}"))


def _number(amount: Fraction, is_float: bool) -> str:
    if is_float:
        return f"{float(amount)!r}f"
    return f"{int(amount)}{'U' if amount > _LARGEST_INT32 else ''}"
