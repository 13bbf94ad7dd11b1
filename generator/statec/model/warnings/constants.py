"""The warning about a constant whose value can change: it is a macro, worked out at each use."""

from __future__ import annotations

import re
from collections.abc import Container

from statec.model.c_types import core_words, may_be_struct
from statec.model.machine import Machine
from statec.model.warnings.code import is_spelled_as_macro, is_varying_call, written
from statec.syntax import c_ast as c
from statec.syntax.c_printer import expression_text
from statec.syntax.problems import Problems, quoted

_VARIABLE = re.compile(r"(?!k[A-Z])_*[a-z]")  # not an enumerator's `Red` or `kRed`


def warn_varying_constants(machine: Machine, nodes: list[c.Node], problems: Problems) -> None:
    if not machine.constants or not machine.externs:
        return
    assigned = {target.text for node in nodes if isinstance(target := written(node), c.Name)}
    fixed = _fixed_names(machine, nodes)
    named = {n for n in machine.externs if _VARIABLE.match(n) and not is_spelled_as_macro(n)}
    variables = (named - fixed) | assigned
    for constant in machine.constants:
        ctype, value = constant.type, constant.initial
        # An array or a struct in braces is a real `static const`.
        if value is None or ctype.dimensions or isinstance(value, c.Braces):
            continue
        # A pointer may be given an array's name, and an enum an enumerator.
        is_in_doubt = ctype.pointer or core_words(ctype)[0] == "enum" or constant.name in fixed
        if part := _varying_part(
            _operands(constant, value), assigned if is_in_doubt else variables
        ):
            verb = "calls" if isinstance(part, c.Call) else "reads"
            text = quoted(expression_text(part))
            message = f"the constant `{constant.name}` {verb} {text} again at each use"
            help = "to work it out once, at `init`, move it to `data`"
            problems.warning("varying-constant", constant.span, message, help)


def _fixed_names(machine: Machine, nodes: list[c.Node]) -> set[str]:
    """Those that the spec calls, or uses where C takes only a constant."""
    places = [size for field in machine.fields for size in field.type.dimensions]
    for node in nodes:
        if isinstance(node, c.SwitchCase):
            places += node.labels
        elif isinstance(node, c.Call) and isinstance(node.function, c.Name):
            places.append(node.function)
    return {n.text for place in places if place for n in place.walk() if isinstance(n, c.Name)}


def _operands(constant: c.Variable, value: c.Expr) -> list[c.Node]:
    """`Vec UP = vec(0, 1)` only builds a value from its arguments."""
    if may_be_struct(constant.type) and isinstance(value, c.Call) and value.arguments:
        return list(value.arguments)
    return [value]


def _varying_part(pending: list[c.Node], variables: Container[str]) -> c.Expr | None:
    while pending:
        match node := pending.pop():
            case c.Unary(op="sizeof" | "&") | c.Call(function=c.Name(binding=c.Binding.BUILTIN)):
                pass
            case c.Call() if not is_varying_call(node):
                pending += node.arguments
            case c.Call() | c.Member(op="->") | c.Unary(op="*"):
                return node
            case c.Name(binding=c.Binding.EXTERN) if node.text in variables:
                return node
            case _:
                pending += node.children()
    return None
