"""The warning about a division of integers in a duration that is counted in `float` seconds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from operator import add, mul, sub

from statec.model.c_types import is_integer
from statec.model.externs import MATH_FUNCTIONS
from statec.model.machine import Clock, Machine
from statec.syntax import c_ast as c
from statec.syntax.c_printer import expression_text
from statec.syntax.problems import Problems, quoted

_INTEGER = re.compile(r"(0[xX][0-9a-fA-F]+|[0-9]+)[uUlL]*")
_DECIMAL = re.compile(r"(0|[1-9][0-9]{0,18})[uUlL]*")
_OPERATIONS = {"+": add, "-": sub, "*": mul}
_ARITHMETIC = (*_OPERATIONS, "/")
_LARGEST = 2**64


def warn_integer_division(machine: Machine, problems: Problems) -> None:
    if machine.clock is not Clock.SECONDS:
        return
    durations = [t.duration for t in machine.transitions if t.duration and not t.duration.in_frames]
    amounts = [each.amount for each in durations if isinstance(each.amount, c.Expr)]
    for node, whole in _Arithmetic(machine).lossy_divisions(amounts):
        message = f"{quoted(expression_text(node))} divides integers, so the fraction is lost"
        help = (
            f"write `{_as_float(node.left)} / {_as_float(node.right)}`; "
            f"for a whole quotient, write `(int)({expression_text(whole)})`"
        )
        problems.warning("integer-division", node.span, message, help)


def _as_float(node: c.Expr) -> str:
    text = expression_text(node)
    if number := _DECIMAL.fullmatch(text):
        return f"{number[1]}.0f"
    return f"(float)({text})" if isinstance(node, c.Binary) else f"(float){text}"


class _Arithmetic:
    def __init__(self, machine: Machine) -> None:
        variables = (*machine.constants, *machine.fields)
        self._integers = {v.name for v in variables if is_integer(v.type)}
        self._integers |= {f.name for f in machine.calls if f.result and is_integer(f.result)}
        self._initials = {v.name: v.initial for v in variables if v.name not in self._integers}
        self._values: dict[str, int | None] = {}
        for constant in machine.constants:
            if constant.initial and constant.name in self._integers:
                self._values[constant.name] = self._value(constant.initial)

    def lossy_divisions(self, pending: list[c.Expr]) -> Iterator[tuple[c.Binary, c.Binary]]:
        """Finds the divisions whose quotient is part of the time, and not, say, a subscript.

        Each comes with the outermost division of integers that it is part of.
        """
        while pending:
            match node := pending.pop():
                case c.Binary(op="/") if self._is_integer(node) and not self._is_exact(node):
                    inner = [first for first, _ in self.lossy_divisions([node.left])]
                    yield from ((first, node) for first in inner or [node])
                case c.Binary() if node.op in _ARITHMETIC:
                    pending += (node.left, node.right)
                case c.Paren(inner=operand) | c.Unary(op="+" | "-", operand=operand):
                    pending.append(operand)
                case c.Cast() if not is_integer(node.type):
                    pending.append(node.operand)
                case c.Conditional():
                    pending += (node.then, node.otherwise)
                case c.Braces():
                    pending += node.items
                case c.Index():
                    pending.append(node.array)
                case c.Call(function=c.Name(text=name)) if name in MATH_FUNCTIONS:
                    pending += node.arguments
                case c.Name() if initial := self._initials.pop(node.text, None):
                    pending.append(initial)

    def _is_integer(self, node: c.Expr) -> bool:
        match node:
            case c.Literal():
                return bool(_INTEGER.fullmatch(node.text))
            case c.Name():
                return node.text in self._integers
            case c.Cast():
                return is_integer(node.type)
            case c.Binary() if node.op in _ARITHMETIC:
                return self._is_integer(node.left) and self._is_integer(node.right)
            case c.Binary():
                return node.op in ("%", "<<", ">>", "&", "|", "^")
            case c.Conditional():
                return self._is_integer(node.then) and self._is_integer(node.otherwise)
            case c.Paren(inner=of) | c.Unary(operand=of) | c.Index(array=of) | c.Call(function=of):
                return self._is_integer(of)
        return False

    def _is_exact(self, division: c.Binary) -> bool:
        return self._value(division.right) == 1 or self._value(division) is not None

    def _value(self, node: c.Expr) -> int | None:
        """None unless it is a known integer."""
        match node:
            case c.Literal() if number := _DECIMAL.fullmatch(node.text):
                return int(number[1])
            case c.Name():
                return self._values.get(node.text)
            case c.Paren():
                return self._value(node.inner)
            case c.Binary() if node.op in _ARITHMETIC:
                left, right = self._value(node.left), self._value(node.right)
                if left is None or right is None or max(abs(left), abs(right)) > _LARGEST:
                    return None
                if node.op == "/":
                    return left // right if right and left % right == 0 else None
                return int(_OPERATIONS[node.op](left, right))
        return None
