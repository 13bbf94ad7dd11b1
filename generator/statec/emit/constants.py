"""The spec's constants, in the header."""

from __future__ import annotations

from dataclasses import replace

from statec.emit.context import Context
from statec.emit.layout import noted
from statec.syntax import c_ast as c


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
    value = cx.snippets.initial_value(ctype, initial)
    if ctype.dimensions or isinstance(initial, c.Braces):
        if ctype.pointer:
            ctype = replace(ctype, pointer=f"{ctype.pointer}const")
        const = "" if ctype.pointer else "const "
        return f"static {const}{cx.snippets.declaration(ctype, name)} = {value};"

    type_text = cx.snippets.declaration(ctype)
    has_its_type = (
        type_text == "float"
        or (type_text, value.isdigit()) == ("int", True)
        or (type_text == "bool" and value in ("true", "false"))
        or (type_text == "const char *" and value.startswith('"'))
        or (ctype.base in cx.machine.types and isinstance(initial, c.Name | c.Call | c.Cast))
    )
    if not has_its_type:
        value = f"({type_text}){cx.snippets.operand(initial)}"
    is_atom = isinstance(initial, c.Literal | c.Name) and not value.startswith("(")
    return f"#define {name} {value if is_atom else f'({value})'}"
