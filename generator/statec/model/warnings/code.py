"""What several warnings ask about a piece of C."""

from __future__ import annotations

import re

from statec.model.externs import MATH_FUNCTIONS
from statec.syntax import c_ast as c
from statec.syntax.c_ast import without_parentheses
from statec.syntax.c_expressions import ASSIGNMENTS

_MACRO = re.compile(r"[A-Z0-9_]+|[a-z]+[A-Z0-9]+_[A-Z0-9_]+")  # BIT, pdMS_TO_TICKS


def is_spelled_as_macro(name: str) -> bool:
    return bool(_MACRO.fullmatch(name))


def is_varying_call(node: c.Node) -> bool:
    """True for a call, unless it seems only to compute from its arguments."""
    match node:
        case c.Call(function=c.Name(binding=c.Binding.BUILTIN)):
            return False
        case c.Call(function=c.Name(text=name, binding=c.Binding.EXTERN)) if node.arguments:
            return not (name in MATH_FUNCTIONS or name == "strlen" or is_spelled_as_macro(name))
    return isinstance(node, c.Call)


def written(node: c.Node) -> c.Expr | None:
    """What an assignment, `++` or `--` changes."""
    match node:
        case c.Binary() if node.op in ASSIGNMENTS:
            return without_parentheses(node.left)
        case c.Unary(op="++" | "--"):
            return without_parentheses(node.operand)
    return None


def field_name(node: c.Node | None) -> str | None:
    """The field that a plain name or `self->data.NAME` stands for."""
    match node:
        case c.Name() if node.binding in c.FIELD_BINDINGS:
            return node.text
        case c.Member(owner=c.Member(owner=c.Name(text="self"), name="data" | "input")):
            return node.name
    return None
