"""Checks on what resolved C does with the machine's names."""

from __future__ import annotations

from statec.model.machine import Signature
from statec.model.names import SymbolTable
from statec.syntax import c_ast as c
from statec.syntax.c_expressions import ASSIGNMENTS
from statec.syntax.problems import Problems, counted

_NO_MACROS = (c.Binding.CALL, c.Binding.FUNCTION)
_READ_ONLY = {
    c.Binding.INPUT: ("an input", "only the host writes inputs; make it a field under `data`"),
    c.Binding.CONSTANT: ("a constant", "make it a field under `data`"),
    c.Binding.BUILTIN: ("built in", None),
}


def check_argument_count(node: c.Call | c.Post, callee: Signature, problems: Problems) -> None:
    wanted, given = len(callee.parameters), len(node.arguments)
    if wanted != given:
        message = f"`{callee.name}` takes {counted(wanted, 'argument')}, but is given {given}"
        problems.error(node.span, message, None, (callee.span, "declared here"))


def check_condition(condition: c.Expr, problems: Problems, is_whole_value: bool) -> None:
    """Inside an action, C's idiom `(x = next()) != 0` is allowed."""
    pending = [condition]
    while pending:
        node = pending.pop()
        match node:
            case c.Binary() if node.op in ASSIGNMENTS:
                help = "to compare, write `==`" if node.op == "=" else "move it into an action"
                problems.error(node.span, "an assignment in a condition", help)
            case c.Paren() | c.Unary(op="!") | c.Binary(op="&&" | "||"):
                pending += (child for child in node.children() if isinstance(child, c.Expr))
            case _ if is_whole_value:
                pending += (child for child in node.children() if isinstance(child, c.Expr))


def check_joined(macro: c.Name, problems: Problems) -> None:
    if macro.binding not in (c.Binding.EXTERN, c.Binding.UNRESOLVED):
        message = f"`{macro.text}` cannot be joined to a string"
        problems.error(
            macro.span, message, "only a macro listed under `extern` can do that; is a `,` missing?"
        )


def check_write(target: c.Expr, names: SymbolTable) -> None:
    """Follows `a.b[i]` back to `a`. A write through a pointer leaves the pointer as it is."""
    subscripts = 0
    while True:
        match _as_plain_name(target):
            case c.Member(owner=c.Name(binding=c.Binding.DATA) as child, name="show") if (
                child.text in names.children
            ):
                message = f"only `{child.text}` itself sets its show flags"
                return names.problems.error(target.span, message, "call one of its events")
            case c.Paren(inner=target):
                pass
            case c.Member(op=".", owner=target):
                subscripts = 0
            case c.Index(array=target) | c.Unary(op="*", operand=target):
                subscripts += 1
            case c.Member(owner=target):
                subscripts = 1
            case c.Name() as name:
                return _check_written_name(name, subscripts, names)
            case (
                c.Literal() | c.Call() | c.InState() | c.TimerQuery() | c.ChildCall() | c.Binary()
            ) if not subscripts:
                if not _may_be_macro(target):
                    names.problems.error(target.span, "this cannot be assigned to")
                return None
            case _:
                return None


def _may_be_macro(node: c.Expr) -> bool:
    function = node.function if isinstance(node, c.Call) else None
    return isinstance(function, c.Name) and function.binding not in _NO_MACROS


def _as_plain_name(node: c.Expr) -> c.Expr:
    """`self->input.x` is the input `x`."""
    match node:
        case c.Member(owner=c.Member(owner=c.Name(text="self"), name="input")):
            return c.Name(node.span, node.name, c.Binding.INPUT)
    return node


def _check_written_name(name: c.Name, subscripts: int, names: SymbolTable) -> None:
    if name.binding is c.Binding.PARAMETER and not subscripts:
        _check_hides_no_field(name, names)
    variable = names.declaration(name.text, name.binding)
    own_dimensions = len(variable.type.dimensions) if isinstance(variable, c.Variable) else 0
    if name.binding in _READ_ONLY and subscripts <= own_dimensions:
        noun, help = _READ_ONLY[name.binding]
        labels = [(variable.span, "declared here")] if variable else []
        message = f"`{name.text}` is {noun}, so it cannot be written"
        names.problems.error(name.span, message, help, *labels)


def _check_hides_no_field(parameter: c.Name, names: SymbolTable) -> None:
    """`damage = damage` would leave the field as it was."""
    if field := names.declaration(parameter.text, c.Binding.DATA):
        message = f"this writes the event's parameter `{parameter.text}`, which hides a data field"
        help = f"for the field, write `self->data.{parameter.text}`"
        names.problems.error(parameter.span, message, help, (field.span, "the field"))
