"""Prints a duration in the type of its timer."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction

from statec.emit.expressions import ExpressionPrinter
from statec.syntax import c_ast as c

_UNSIGNED_TICKS = ("uint8_t", "uint16_t", "uint32_t")
_NARROW_INTEGER = re.compile(r"u?int(8|16|32)_t|bool|((un)?signed ?)?(char|short|int|long)?")
_WIDE_OR_REAL = ("int64_t", "uint64_t", "float", "double")


def duration(code: ExpressionPrinter, amount: Fraction | c.Expr, is_float: bool) -> str:
    if isinstance(amount, c.Literal) and amount.typed and not is_float:
        amount = Fraction(amount.text.rstrip("U"))
    if isinstance(amount, Fraction):
        return f"{float(amount)!r}f" if is_float else f"{int(amount)}U"
    if is_float:
        return code.as_float(amount)
    if code.declared_type(amount) in _UNSIGNED_TICKS:
        return code.expression(amount)
    if code.is_small_constant(amount):
        return f"(uint32_t){code.expression(amount)}"
    return f"STATEC_DURATION({code.use('self')}, {code.expression(_widened(code, amount))})"


def _widened(code: ExpressionPrinter, ticks: c.Expr) -> c.Expr:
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
                return code.declaration(node.type)
            case c.Binary(op="<<" | ">>"):
                return type_of(node.left)
            case c.Binary(op="*" | "/" | "+" | "-" | "%"):
                types = (type_of(node.left), type_of(node.right))
                other = "int" if all(map(_NARROW_INTEGER.fullmatch, types)) else "?"
                return next((each for each in types if each in _WIDE_OR_REAL), other)
        return code.declared_type(node) or "?"

    def cast(node: c.Expr) -> c.Expr:
        operand = c.Paren(node.span, node) if isinstance(node, c.Binary) else node
        return c.Cast(node.span, c.CType(node.span, "int64_t"), operand)

    if isinstance(ticks, c.Paren):
        return replace(ticks, inner=_widened(code, ticks.inner))
    if not isinstance(ticks, c.Binary) or ticks.op not in ("*", "<<", "+", "/"):
        return ticks
    right = _widened(code, ticks.right) if ticks.op in ("*", "+") else ticks.right
    ticks = replace(ticks, left=_widened(code, ticks.left), right=right)
    if ticks.op in ("+", "/") or type_of(ticks) in _WIDE_OR_REAL:
        return ticks
    if _NARROW_INTEGER.fullmatch(type_of(ticks.left)):
        return replace(ticks, left=cast(ticks.left))
    if ticks.op == "*" and _NARROW_INTEGER.fullmatch(type_of(right)):
        return replace(ticks, right=cast(right))
    # A cast would drop the fraction of a value that turns out to be a float.
    one = cast(c.Literal(ticks.span, "1"))
    return replace(ticks, left=c.Binary(ticks.span, "*", one, ticks.left))
