"""Works out simple C arithmetic, to find the numbers that a spec cares about.

A wrong result only makes the search try a less interesting value.
"""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from statec.model.machine import Machine
from statec.syntax import c_ast as c
from statec.tools.harness.value_types import Kind, vtype_of

Number = int | float
Unknown = Callable[[c.Expr], Number | None]

_LARGEST = 1e300
_LONGEST_SHIFT = 64
_INTEGER = re.compile(r"(0[xX][0-9a-fA-F]{1,16}|0[bB][01]{1,64}|\d{1,22})[uUlL]*")
_UNARY: Mapping[str, Callable[[Any], Number]] = {
    "-": operator.neg,
    "+": operator.pos,
    "~": operator.invert,
}
_BINARY: Mapping[str, Callable[[Any, Any], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: int(a / b) if isinstance(a, int) and isinstance(b, int) else a / b,
    "%": operator.mod,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda a, b: a * 2 ** min(b, _LONGEST_SHIFT),  # a time in seconds is a float
    ">>": lambda a, b: a >> b if isinstance(a, int) else a / 2 ** min(b, _LONGEST_SHIFT),
}


class ConstantFolder:
    """Evaluates constant expressions. `header_values` has the numbers that headers define."""

    def __init__(self, machine: Machine, header_values: Mapping[str, Number]) -> None:
        self._known: dict[str, Number] = {"false": 0, "true": 1, **header_values}
        for constant in machine.constants:
            if (number := self.initial(constant)) is not None:
                self._known[constant.name] = number

    def initial(self, variable: c.Variable) -> Number | None:
        return _converted(self.value(variable.initial), variable.type) if variable.initial else 0

    def value(self, node: c.Expr, unknown: Unknown = lambda _: None) -> Number | None:
        """The expression's value, or None. `unknown` may supply a value for any other part."""
        try:
            number = self._value(node, unknown)
        except (ArithmeticError, TypeError, ValueError, RecursionError):
            return None
        return number if number is not None and abs(number) < _LARGEST else None

    def _value(self, node: c.Expr, unknown: Unknown) -> Number | None:
        match node:
            case c.Literal():
                return _literal(node.text)
            case c.Name(binding=c.Binding.CONSTANT | c.Binding.EXTERN | c.Binding.BUILTIN):
                return self._known[node.text] if node.text in self._known else unknown(node)
            case c.Paren():
                return self._value(node.inner, unknown)
            case c.Cast():
                return _converted(self._value(node.operand, unknown), node.type)
            case c.Unary() if node.op in _UNARY:
                return _UNARY[node.op](self._value(node.operand, unknown))
            case c.Binary() if node.op in _BINARY:
                left, right = self._value(node.left, unknown), self._value(node.right, unknown)
                return _BINARY[node.op](left, right)
        return unknown(node)


def _converted(number: Number | None, ctype: c.CType) -> Number | None:
    if number is None:
        return None
    kind = vtype_of(ctype).kind
    return float(number) if kind is Kind.REAL else int(number) if kind is Kind.INTEGER else number


def _literal(text: str) -> Number | None:
    if match := _INTEGER.fullmatch(text):
        return int(match[1], 8 if re.match(r"0\d", text) else 0)
    if text.startswith("'"):
        return ord(text[1:-1].encode().decode("unicode_escape"))
    digits = text.rstrip("fFlL")
    number = float.fromhex(digits) if digits[:2] in ("0x", "0X") else float(digits)
    return number if math.isfinite(number) else None
