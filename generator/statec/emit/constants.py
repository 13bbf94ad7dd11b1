"""The spec's constants, in the header."""

from __future__ import annotations

from dataclasses import replace

from statec.cgen.printer import noted
from statec.emit.context import Context
from statec.model.c_types import may_be_struct
from statec.syntax import c_ast as c
from statec.syntax.c_ast import without_parentheses

_INT_MAX = str(2**31 - 1)


def constants(cx: Context) -> list[str]:
    return [
        line
        for constant in cx.machine.constants
        if constant.initial
        for line in noted(constant.doc, _constant(cx, constant, constant.initial), 0)
    ]


def _constant(cx: Context, constant: c.Variable, initial: c.Expr) -> str:
    """A macro where it can be, so that it can size an array or label a case."""
    name, ctype = cx.names.constant(constant.name), constant.type
    value = cx.code.initial_value(ctype, initial)
    if ctype.dimensions or isinstance(initial, c.Braces):
        if ctype.pointer:
            ctype = replace(ctype, pointer=f"{ctype.pointer}const")
        const = "" if ctype.pointer else "const "
        return f"static {const}{cx.code.declaration(ctype, name)} = {value};"

    type_text = cx.code.declaration(ctype)
    if constant.name not in cx.plan.uncast_constants and not _has_type(cx, initial, type_text):
        if may_be_struct(ctype) and cx.code.declared_type(initial) in ("int", "bool"):
            return f"#define {name} (({type_text})+{value})"  # `#if` reads this as 0 + value
        if may_be_struct(ctype) and _may_be_struct_value(initial):
            return f"#define {name} STATEC_AS({type_text}, {value})"
        return f"#define {name} (({type_text}){cx.code.operand(initial)})"
    is_cast = type_text == "float" and cx.code.needs_float_cast(initial)
    is_atom = isinstance(initial, c.Literal | c.Name) and not is_cast
    return f"#define {name} {value if is_atom else f'({value})'}"


def _has_type(cx: Context, value: c.Expr, type_text: str) -> bool:
    if type_text == "float":
        return True  # initial_value has converted it
    match value:
        case c.Literal(text=text) if text.isdigit():
            return type_text == "int" and (len(text), text) <= (len(_INT_MAX), _INT_MAX)
        case c.Literal(text=text):
            return type_text == "const char *" and text.startswith('"')
        case c.Name(text="true" | "false"):
            return type_text == "bool"
        case c.Name(text=name) if name in cx.plan.uncast_constants:
            return False
        case c.Cast():
            return cx.code.declaration(value.type) == type_text
    return cx.code.declared_type(value) == type_text


def _may_be_struct_value(value: c.Expr) -> bool:
    value = without_parentheses(value)
    is_arithmetic = isinstance(value, c.Literal | c.Binary)
    return not is_arithmetic and not (isinstance(value, c.Unary) and value.op != "*")
