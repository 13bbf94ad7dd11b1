"""Typed pieces of C, and the operators on them with the meaning that ECMAScript gives."""

from __future__ import annotations

import math
import operator
import re
from typing import Literal, NamedTuple

from statec.tools.importing.findings import NoCFormError
from statec.tools.scxml.ecmascript import PRECEDENCE

Type = Literal["bool", "int", "double"]

_CHOICE, _UNARY, _ATOM = 0, 11, 12
_INT_MAX = 2**31 - 1
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_COMPARISONS = ("==", "!=", "===", "!==", "<", "<=", ">", ">=")


class Value(NamedTuple):
    text: str
    type: Type
    level: int = _ATOM  # how tightly the text binds
    known: int | None = None  # of an integer constant

    def operand(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


def number(text: str) -> Value:
    is_hex = text[:2].lower() == "0x"
    if re.match(r"0\d", text):
        raise NoCFormError("a number with a leading zero may or may not be octal")
    if len(text) > 100 or not (is_hex or math.isfinite(float(text))):
        raise NoCFormError("a number is too large")
    if not (is_hex or text.isdigit()):
        return Value(text if float(text) else "0.0", "double")
    whole = int(text, 0)
    return Value(text, "int", known=whole) if whole <= _INT_MAX else Value(f"{whole}.0", "double")


def truth(value: Value) -> Value:
    if value.type == "int":
        return _comparison("!=", value, number("0"))
    if value.type == "double":
        # NaN is false in ECMAScript, and `!= 0` would make it true.
        return _comparison(">", Value(f"fabs({value.text})", "double"), number("0"))
    return value


def unary(op: str, value: Value) -> Value:
    if op == "!" and value.type == "int":
        return _comparison("==", value, number("0"))
    if op == "!":
        return Value(f"!{truth(value).operand(_ATOM)}", "bool", _UNARY)
    if op == "~":
        _need_integers(op, value)
    known = None if value.known is None else {"-": -value.known, "~": ~value.known}.get(op)
    return Value(op + value.operand(_ATOM), wider(value.type, "int"), _UNARY, known)


def logical(op: str, left: Value, right: Value) -> Value:
    # Compilers ask for brackets around && inside ||.
    a, b = (v.text if v.level == PRECEDENCE[op] else v.operand(6) for v in (left, right))
    return Value(f"{a} {op} {b}", "bool", PRECEDENCE[op])


def choice(test: Value, chosen: Value, other: Value) -> Value:
    if (chosen.type == "bool") != (other.type == "bool"):
        raise NoCFormError("it is sometimes a boolean and sometimes a number")
    text = f"{test.operand(1)} ? {chosen.operand(1)} : {other.operand(_CHOICE)}"
    return Value(text, wider(chosen.type, other.type), _CHOICE)


def binary(op: str, left: Value, right: Value) -> Value:
    if op in _COMPARISONS:
        return _comparison(op, left, right)
    if op in ("&", "|", "^", "<<", ">>"):
        return _bitwise(op, left, right)
    is_whole = "double" not in (left.type, right.type)
    if op == "%" and not (is_whole and (right.known or 0) > 0):
        return Value(f"fmod({left.text}, {right.text})", "double")
    known = None
    if op in _ARITHMETIC and left.known is not None and right.known is not None:
        known = _ARITHMETIC[op](left.known, right.known)
    if (op == "/" and (is_whole or right.known == 0)) or abs(known or 0) > _INT_MAX:
        right, is_whole, known = as_double(right), False, None
    level = PRECEDENCE[op]
    text = f"{left.operand(level)} {op} {right.operand(level + 1)}"
    return Value(text, "int" if is_whole else "double", level, known)


def wider(first: Type, second: Type) -> Type:
    return max(first, second, key=("bool", "int", "double").index)


def as_double(value: Value) -> Value:
    if value.type == "double":
        return value
    if value.text.isdigit():
        return Value(f"{value.text}.0", "double")
    return Value(f"(double){value.operand(_UNARY)}", "double", _UNARY)


def _comparison(op: str, left: Value, right: Value) -> Value:
    if (left.type == "bool") != (right.type == "bool"):
        if len(op) == 3:
            raise NoCFormError(f"`{op}` never finds a boolean equal to a number")
        left, right = (as_double(v) if v.type == "bool" else v for v in (left, right))
    a, b = (v.operand(_ATOM if v.text[0] == "!" else PRECEDENCE["<<"]) for v in (left, right))
    return Value(f"{a} {op[:2]} {b}", "bool", PRECEDENCE[op])


def _bitwise(op: str, left: Value, right: Value) -> Value:
    _need_integers(op, left, right)
    a, b = left.operand(_UNARY), right.operand(_UNARY)
    if op in ("<<", ">>") and right.known not in range(32):
        b = f"({b} & 31)"
    if op == "<<":
        return Value(f"(int)((uint32_t){a} << {b})", "int", _UNARY)
    return Value(f"{a} {op} {b}", "int", PRECEDENCE[op])


def _need_integers(op: str, *values: Value) -> None:
    if any(value.type != "int" for value in values):
        raise NoCFormError(f"`{op}` converts only for integers")
